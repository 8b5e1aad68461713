#include "service/tdad-last-summary.h"

#include "service/tdad-protocol.h"
#include "store/history/tdad-history-work.h"

/* The summary is stored as the message that clients got, so a summary from another protocol version
 * is ignored. */
#define PREFIX "protocol " G_STRINGIFY (TDAD_PROTOCOL_VERSION) " "

void
tdad_last_summary_keep (const char *root, const TdadSummary *summary)
{
  g_autoptr (GVariant) packed = g_variant_ref_sink (tdad_pack_summary (summary));
  g_autoptr (GString) text = g_variant_print_string (packed, g_string_new (PREFIX), FALSE);

  tdad_history_keep_summary (root, text->str);
}

TdadSummary *
tdad_last_summary_read (const char *root, gint64 *at)
{
  g_autofree char *text = tdad_history_read_summary (root, at);
  g_autoptr (GVariant) packed = text != NULL && g_str_has_prefix (text, PREFIX)
                                    ? g_variant_parse (tdad_message_get_type (TDAD_MESSAGE_ENDED),
                                                       text + strlen (PREFIX), NULL, NULL, NULL)
                                    : NULL;

  return packed != NULL ? tdad_unpack_summary (packed) : NULL;
}

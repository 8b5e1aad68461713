#include "base/tdad-log.h"

#include "base/tdad-mask.h"
#include "base/tdad-text.h"

/* An agent's whole prompt can be one argument. */
#define MAX_ARGUMENT_CHARS 300

void
tdad_log_init (void)
{
  g_log_writer_default_set_use_stderr (TRUE);
}

const char *
tdad_log_get_domain (const char *source_file)
{
  const char *found = g_strrstr (source_file, "src/");
  const char *folder = found != NULL ? found + strlen ("src/") : "";
  g_autofree char *domain = g_strdup_printf ("tdad-%.*s", (int)strcspn (folder, "/"), folder);

  return strchr (folder, '/') != NULL ? g_intern_string (domain) : "tdad";
}

void
tdad_log_command (const char *domain, const char *folder, const char *const *argv)
{
  /* Masking reads the project's .env files, which is too slow to do for nothing. */
  if (g_log_writer_default_would_drop (G_LOG_LEVEL_DEBUG, domain))
    return;

  g_autoptr (TdadMask) mask = tdad_mask_new (folder);
  g_autoptr (GString) line = g_string_new (NULL);
  for (guint i = 0; argv[i] != NULL; i++) {
    /* Masked before it is cut, since the start of a secret would not be recognised. */
    g_autofree char *valid = g_utf8_make_valid (argv[i], -1);
    g_autofree char *masked = tdad_mask_text (mask, valid);
    g_autofree char *word = tdad_text_to_line (masked, MAX_ARGUMENT_CHARS);

    g_string_append_printf (line, " %s", word);
  }
  /* Again, for a secret that only the argument before it gives away. */
  tdad_mask_bytes (mask, line);
  g_log (domain, G_LOG_LEVEL_DEBUG, "In %s:%s", folder, line->str);
}

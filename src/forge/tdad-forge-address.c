#include "forge/tdad-forge-address.h"

#include "base/tdad-text.h"
#include "process/tdad-command.h"

#define HOST "(?:[^/]*@)?(?<host>\\w[\\w.-]*)"
#define PATH "/*(?<path>[^/].*/.*?)(?:\\.git)?/*$"

gboolean
tdad_forge_address_parse (TdadForgeAddress *self, const char *url)
{
  g_autoptr (GRegex) regex
      = g_regex_new (strstr (url, "://") != NULL ? "^(?:https?|ssh|git)://" HOST "(?::\\d*)?/" PATH
                                                 : "^" HOST ":" PATH,
                     G_REGEX_RAW, 0, NULL);
  g_autofree char *trimmed = tdad_text_capture ("^(.*?)/*$", url);
  g_autoptr (GMatchInfo) match = NULL;

  if (trimmed == NULL || !g_regex_match (regex, trimmed, 0, &match))
    return FALSE;
  self->host = g_match_info_fetch_named (match, "host");
  self->path = g_match_info_fetch_named (match, "path");
  self->is_ssh = strstr (url, "://") == NULL || g_str_has_prefix (url, "ssh:");
  return TRUE;
}

void
tdad_forge_address_resolve_alias (TdadForgeAddress *self, const char *folder)
{
  /* It only prints the settings, and connects to nothing. */
  g_autoptr (TdadCommand) ssh
      = self->is_ssh
            ? tdad_command_run (folder, (const char *const[]){ "ssh", "-G", self->host, NULL },
                                NULL, NULL)
            : NULL;
  g_autofree char *settings = ssh != NULL ? tdad_command_dup_text (ssh) : NULL;
  /* The large forges take ssh on port 443 under such names. */
  char *host = tdad_text_capture ("(?m)^hostname (?:(?:alt)?ssh\\.)?(\\w\\S*)", settings);

  if (host != NULL) {
    g_free (self->host);
    self->host = host;
  }
}

void
tdad_forge_address_clear (TdadForgeAddress *self)
{
  g_clear_pointer (&self->host, g_free);
  g_clear_pointer (&self->path, g_free);
}

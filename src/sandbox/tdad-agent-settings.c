#include "sandbox/tdad-agent-settings.h"

#define STRING "\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'"
#define COMMAND                                                                                    \
  "\\b(?:command|args|bash|notify|apiKeyHelper|otelHeadersHelper|awsAuthRefresh"                   \
  "|awsCredentialExport)\"?\\s*[:=]\\s*(" STRING "|\\[(?:[\\s,]|" STRING ")*+\\])"
/* In `"$HOME"/x`, as JSON has it, a quote stands between the two. */
#define PATH "(?<![\\w/.:})])(~|\\$HOME(?:\\\\\")?|\\$\\{HOME\\}(?:\\\\\")?|)(/[^\\s\"'\\\\;|&)]+)"

static void
add_paths (const char *command, GPtrArray *paths)
{
  g_autoptr (GRegex) regex = g_regex_new (PATH, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, command, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *home = g_match_info_fetch (match, 1);
    g_autofree char *rest = g_match_info_fetch (match, 2);

    g_ptr_array_add (paths, g_strconcat (home[0] != '\0' ? "~" : "", rest, NULL));
  }
}

GPtrArray *
tdad_agent_settings_list_command_paths (const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (COMMAND, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *command = g_match_info_fetch (match, 1);

    add_paths (command, paths);
  }
  return paths;
}

gboolean
tdad_agent_settings_use_variable (const char *text, const char *name)
{
  g_autofree char *escaped = g_regex_escape_string (name, -1);
  g_autofree char *pattern = g_strconcat (
      "(\\$\\{?|\\{env:|(env_key|env_vars?|env_http_headers)\\b.*[\"'])", escaped, "\\b", NULL);

  return g_regex_match_simple (pattern, text, G_REGEX_RAW, 0);
}

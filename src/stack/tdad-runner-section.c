#include "stack/tdad-runner-section.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "stack/tdad-runner-kinds.h"

gboolean
tdad_path_has_runner_section (const char *path)
{
  static const char *const names[]
      = { "package.json", "pyproject.toml", "setup.cfg", "tox.ini", NULL };
  const char *name = strrchr (path, '/') != NULL ? strrchr (path, '/') + 1 : path;

  /* This is asked of every file in a repository, so the pattern comes last. */
  return g_strv_contains (names, name)
         || (g_str_has_prefix (name, "vite.config.")
             && g_regex_match_simple ("^vite\\.config\\.[cm]?[jt]s$", name, G_REGEX_RAW, 0));
}

static char *
dup_of_package (const char *text)
{
  g_autoptr (JsonObject) package = tdad_json_parse (text, NULL);
  g_autoptr (JsonObject) section = json_object_new ();

  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; package != NULL && *kind != NULL;
       kind++) {
    const char *name = (*kind)->files.package_section;

    if (name != NULL && json_object_has_member (package, name))
      json_object_set_member (section, name, json_object_dup_member (package, name));
  }
  return tdad_json_format (section);
}

static char *
dup_matches (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GString *all = g_string_new (NULL);

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *part = g_match_info_fetch (match, 0);

    /* A formatter changes nothing that matters. */
    for (const char *p = part; *p != '\0'; p++)
      if (!g_ascii_isspace (*p))
        g_string_append_c (all, *p);
  }
  return g_string_free (all, FALSE);
}

char *
tdad_runner_section_dup (const char *path, GBytes *content)
{
  gsize size = 0;
  const char *bytes = content != NULL ? g_bytes_get_data (content, &size) : NULL;
  g_autofree char *valid = g_utf8_make_valid (size > 0 ? bytes : "", (gssize)size);
  g_autofree char *text = tdad_text_with_lf (tdad_text_skip_bom (valid));

  if (g_str_has_suffix (path, ".json"))
    return dup_of_package (text);
  if (strstr (path, "vite.config.") != NULL)
    return dup_matches ("\\btest['\"]?\\s*:\\s*(\\{(?:[^{}]++|(?1))*\\})", text);
  /* A table with pytest in its name, plug-ins' entry points too, or a dotted key that makes one. */
  return dup_matches (
      "^[ \\t]*\\[[^\\]\\n]*pytest[^\\]\\n]*\\].*(\\n(?![ \\t]*\\[[^\\],\\n]+\\]).*)*+"
      "|^[ "
      "\\t]*[\"']?(tool[\"']?\\s*\\.\\s*[\"']?)?pytest(11)?[\"']?\\s*(\\.|=\\s*(\\{.*ini_options|$)"
      ").*",
      text);
}

gboolean
tdad_runner_section_differs (const char *path, GBytes *before, GBytes *after)
{
  if (!tdad_path_has_runner_section (path))
    return FALSE;

  g_autofree char *old = tdad_runner_section_dup (path, before);
  g_autofree char *new = tdad_runner_section_dup (path, after);
  return !g_str_equal (old, new);
}

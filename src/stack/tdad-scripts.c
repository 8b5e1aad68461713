#include "stack/tdad-scripts.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"

/* Scripts that call each other in a circle end here. */
#define MAX_DEPTH 8

#define SCRIPT_CALLERS                                                                             \
  "\\b(npm|pnpm|yarn|bun|run-[sp]|npm-run-all|concurrently|turbo|nx|lerna|node "                   \
  "--run)\\b[^&|;\\n]*"
#define PLAIN_CALL "^(npm|pnpm|yarn|bun)(?: (run|run-script))? (\\w[\\w:.-]*)$"

#define WATCHES "--watch(All)?(?![\\w-]|[= ]false)|\\b(nodemon|onchange|watchexec|ptw|ng test$)"
#define WATCHES_BY_WORD "\\b(vitest|cargo) (watch|dev)\\b|\\bvitest\\b.* --ui\\b|\\bcypress open\\b"
#define DEPLOYS                                                                                    \
  "(?<![\\w/.-])(deploy|publish|gh-pages|semantic-release|vercel|netlify|rsync|scp|ssh|sudo|"      \
  "docker|docker-compose|kubectl|terraform|aws|twine|tdad)(?![\\w/-])"                             \
  "|\\bgit (add|commit|push|tag|checkout|reset|clean|stash)\\b|\\bdb[ :](push|seed|reset)\\b"      \
  "|(?<![\\w/.-])migrate(?![\\w/.-])|\\b(pip3?|go|cargo|brew|apt|apt-get) install\\b"
#define REWRITES                                                                                   \
  "(?<![\\w-])(--fix|--write|--apply|--in-place|--update-?[Ss]napshots?|--auto-?correct)"          \
  "(?![\\w-]|=false)"                                                                              \
  "|\\b(prettier|gofmt|goimports|tsc|mocha|rollup|webpack|vitest|vite)\\b[^&|;\\n]* -w\\b"         \
  "|\\b(jest|vitest)\\b[^&|;\\n]* -u\\b|\\bsed -i|\\b(automd|lint-staged|pre-commit)\\b"           \
  "|(?<![\\w.-])(black|isort|ruff format|cargo fmt|go fmt|dprint fmt|deno fmt)(?![\\w.-])"         \
  "(?![^&|;\\n]*(--check|--diff| -c\\b))"

GStrv
tdad_command_split_chain (const char *command)
{
  g_auto (GStrv) links = g_strsplit (command, "&&", -1);

  for (guint i = 0; links[i] != NULL; i++) {
    g_strstrip (links[i]);
    /* A link that does not parse had the `&&` inside its quotes. */
    if (g_regex_match_simple ("[$`;&|()#\\n]|^(cd|pushd|export|set|source|exit|exec|\\.)( |$)"
                              "|^\\w+=\\S*$",
                              links[i], 0, 0)
        || !g_shell_parse_argv (links[i], NULL, NULL, NULL))
      return NULL;
  }
  return links[0] != NULL ? g_steal_pointer (&links) : NULL;
}

gboolean
tdad_command_has_side_effects (const char *command)
{
  return g_regex_match_simple (WATCHES "|" WATCHES_BY_WORD "|" DEPLOYS "|" REWRITES, command,
                               G_REGEX_MULTILINE, 0);
}

static char *
dup_read_only_link (const char *link)
{
  static const struct {
    const char *start;
    const char *unsafe;
    const char *instead;
  } tools[] = {
    { "^(eslint|oxlint|stylelint|xo|standard|next lint) ", " --fix(?= |$)", "" },
    { "^biome (check|lint|format) ", " --(write|fix|unsafe|apply|apply-unsafe)(?= |$)", "" },
    { "^prettier ", " (--write|-w)(?= |$)", " --check" },
    /* Jest's -w is the number of its workers. */
    { "^jest ", " --watch(All)?(?= |$)", "" },
    { "^(vitest|mocha) ", " (--watch|-w)(?= |$)|(?<=^vitest) (watch|dev)(?= |$)", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (tools); i++) {
    if (!g_regex_match_simple (tools[i].start, link, 0, 0))
      continue;

    g_autoptr (GRegex) unsafe = g_regex_new (tools[i].unsafe, 0, 0, NULL);
    return g_regex_replace_literal (unsafe, link, -1, 0, tools[i].instead, 0, NULL);
  }
  return NULL;
}

char *
tdad_command_dup_read_only (const char *command, const char *exec)
{
  g_auto (GStrv) links = tdad_command_split_chain (command);
  g_autoptr (GString) all = g_string_new (NULL);

  for (guint i = 0; links != NULL && links[i] != NULL; i++) {
    g_autofree char *link = dup_read_only_link (links[i]);

    if (link == NULL || tdad_command_has_side_effects (link))
      return NULL;
    g_string_append_printf (all, "%s%s %s", i > 0 ? " && " : "", exec, link);
  }
  return links != NULL ? g_strdup (all->str) : NULL;
}

static void
add_script (JsonObject *scripts, const char *name, GHashTable *names)
{
  const char *text = tdad_json_get_string (scripts, name);

  if (g_hash_table_add (names, g_strdup (name)) && text != NULL)
    tdad_scripts_collect_reached (scripts, text, names);
}

/* @pattern may have a `*`, as npm-run-all's do. */
static void
add_matching (JsonObject *scripts, const char *pattern, GHashTable *names)
{
  g_autoptr (GList) all = scripts != NULL ? json_object_get_members (scripts) : NULL;

  for (GList *name = all; name != NULL; name = name->next) {
    if (!g_pattern_match_simple (pattern, name->data))
      continue;

    g_autofree char *before = g_strconcat ("pre", name->data, NULL);
    g_autofree char *after = g_strconcat ("post", name->data, NULL);
    add_script (scripts, name->data, names);
    add_script (scripts, before, names);
    add_script (scripts, after, names);
  }
}

void
tdad_scripts_collect_reached (JsonObject *scripts, const char *command, GHashTable *names)
{
  g_autoptr (GRegex) callers = g_regex_new (SCRIPT_CALLERS, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (callers, command, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *call = g_match_info_fetch (match, 0);
    g_auto (GStrv) words = g_regex_split_simple ("[\\s'\"]+(?:p?npm:|yarn:)?", call, 0, 0);

    for (guint i = 1; words[i] != NULL; i++)
      if (g_ascii_isalnum (words[i][0]))
        add_matching (scripts, words[i], names);
  }
}

char *
tdad_scripts_dup_reached_text (JsonObject *scripts, const char *command)
{
  g_autoptr (GHashTable) reached = tdad_text_set_new ();
  GString *all = g_string_new (command);

  tdad_scripts_collect_reached (scripts, command, reached);

  g_autoptr (GPtrArray) names = tdad_text_set_list (reached);
  for (guint i = 0; i < names->len; i++)
    if (tdad_json_get_string (scripts, names->pdata[i]) != NULL)
      g_string_append_printf (all, "\n%s", tdad_json_get_string (scripts, names->pdata[i]));
  return g_string_free (all, FALSE);
}

static gboolean
has_hooks (JsonObject *scripts, const char *name)
{
  g_autofree char *before = g_strconcat ("pre", name, NULL);
  g_autofree char *after = g_strconcat ("post", name, NULL);

  return json_object_has_member (scripts, before) || json_object_has_member (scripts, after);
}

static void add_steps (JsonObject *scripts, const char *command, guint depth, GPtrArray *steps);

static void
add_link (JsonObject *scripts, const char *link, guint depth, GPtrArray *steps)
{
  enum { MANAGER = 1, VERB, NAME };
  g_auto (GStrv) call = g_regex_split_simple (PLAIN_CALL, link, 0, 0);
  const char *text
      = g_strv_length (call) > NAME ? tdad_json_get_string (scripts, call[NAME]) : NULL;

  /* `bun test` is a test runner of its own, and not the script. */
  if (text == NULL || (g_str_equal (call[MANAGER], "bun") && call[VERB][0] == '\0')) {
    g_ptr_array_add (steps, g_strdup (link));
    return;
  }

  g_auto (GStrv) links = tdad_command_split_chain (text);
  if (links != NULL && depth < MAX_DEPTH && !has_hooks (scripts, call[NAME])
      && (links[1] != NULL || g_regex_match_simple (PLAIN_CALL, links[0], 0, 0)))
    add_steps (scripts, text, depth + 1, steps);
  else
    g_ptr_array_add (steps, g_strjoin (" ", call[MANAGER], "run", call[NAME], NULL));
}

static void
add_steps (JsonObject *scripts, const char *command, guint depth, GPtrArray *steps)
{
  g_auto (GStrv) links = tdad_command_split_chain (command);

  if (links == NULL)
    g_ptr_array_add (steps, g_strdup (command));
  for (guint i = 0; links != NULL && links[i] != NULL; i++)
    add_link (scripts, links[i], depth, steps);
}

GPtrArray *
tdad_scripts_list_steps (JsonObject *scripts, const char *command)
{
  GPtrArray *steps = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  add_steps (scripts, command, 0, steps);
  return steps;
}

#include "proof/tdad-runner-config.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "project/tdad-config-runner.h"
#include "stack/compiled/tdad-code-text.h"
#include "stack/tdad-file-role.h"
#include "stack/tdad-imports.h"
#include "stack/tdad-runner-kinds.h"
#include "stack/tdad-runner-section.h"

#define PART "part:"

#define VITE_CONFIG "(^|/)vite\\.config\\.[cm]?[jt]s$"
#define SCRIPT_OR_JSON "\\.([cm]?[jt]sx?|json)$"
#define SET_UP_FILE "(?i)(set-?up|teardown|\\.py$)[^/]*$"
#define APP_FOLDER "(^|/)(src|app|lib|server|api)/"

/* The value of each setting that makes the runner load a file: a list, a call or a string. */
#define LOADING_SETTINGS                                                                           \
  "(?:\\b(?:setupFiles(?:AfterEnv)?|global(?:Setup|Teardown)|projects|workspace|extends|preset"    \
  "|(?:testE|e)nvironment|(?:testR|r)unner|resolver|reporters?|snapshotSerializers|require|file)"  \
  "[\"']?\\s*:|\\bdefineWorkspace\\s*\\(|\\bexport\\s+default(?=\\s*\\[))\\s*\\K"                  \
  "(?=((\\[(?:[^\\[\\]]++|(?2))*+\\])|[^\\n,]*))"

/* Signs that a module which Vite loads as configuration changes what a test runs or imports: a
 * plugin's hooks, code for tests only, or an alias for something that tests use. */
#define AFFECTS_VITEST                                                                             \
  "[{,]\\s*(async\\s+)?(resolveId|load|transform)\\s*[(:]|\\bVITEST\\b|=\\s*['\"]test['\"]"        \
  "|[{,]\\s*test\\s*(:\\s*[A-Za-z_]|[,}])"                                                         \
  "|\\balias['\"]?\\s*[:=]\\s*(?=(\\{(?:[^{}]++|(?-1))*+\\}|\\[(?:[^\\[\\]]++|(?-1))*+\\]))"
#define TEST_WORD                                                                                  \
  "(?i)(?<![a-z])((vi|super)?test(s|ing)?|chai|sinon|assert|expect|mocks?|fixtures?|tdad)(?![a-z]" \
  ")"
#define TEST_ALIAS                                                                                 \
  TEST_WORD                                                                                        \
  "|['\"]\\.\\.?/[^'\"]*['\"]\\s*:|\\bfind\\s*:\\s*(['\"]\\.|/(?!\\^[@~]))"

typedef struct {
  TdadRunnerConfig *config;
  const TdadProject *project;
  const TdadSnapshot *snapshot;
  const TdadRunnerKind *runner;
  GHashTable *followed;
} Reading;

static void follow (Reading *self, const char *path, gboolean is_runners);

/* A runner without a language is the project's own command, which may start any runner. */
static gboolean
may_use (const Reading *self, const char *runner_id)
{
  return self->runner->language == NULL || g_str_equal (self->runner->id, runner_id);
}

static gboolean
is_config_of (const TdadRunnerKind *kind, const char *path)
{
  g_autofree char *pattern = g_strconcat ("(^|/)(", kind->files.config, ")$", NULL);

  return kind->files.config != NULL && tdad_text_matches (pattern, path);
}

static gboolean
is_for_another_runner (const Reading *self, const char *path)
{
  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++)
    if (is_config_of (*kind, path))
      return !may_use (self, (*kind)->id);
  return tdad_path_is_within (path, TDAD_FOLDER);
}

/* Another clone lacks an ignored file, and would take its absence for a change. */
static gboolean
can_count (const Reading *self, const char *path)
{
  if (!g_hash_table_contains (self->snapshot->versions, path) || g_str_has_prefix (path, "../")
      || !g_utf8_validate (path, -1, NULL)
      || tdad_graph_find_owner (self->project->graph, path) != NULL)
    return FALSE;

  g_autofree char *ignored
      = self->snapshot->git != NULL && g_hash_table_contains (self->snapshot->untracked, path)
            ? tdad_git_run (self->project->root, NULL, "check-ignore", "--", path, NULL)
            : NULL;
  return tdad_text_is_blank (ignored);
}

static void
add_whole (Reading *self, const char *path)
{
  g_autofree char *file = g_build_filename (self->project->root, path, NULL);
  g_autofree char *real = realpath (file, NULL);
  g_autofree char *version = real != NULL ? tdad_version_of_file (real) : NULL;

  if (version != NULL && tdad_version_is_plain_file (version) && can_count (self, path))
    g_hash_table_insert (self->config->files, g_strdup (path), tdad_version_dup_content (version));
}

static void
add_part (Reading *self, const char *path, const char *part)
{
  const char *earlier = g_hash_table_lookup (self->config->files, path);

  if (!tdad_text_is_blank (part) && tdad_runner_config_get_hash (self->config, path) == NULL
      && can_count (self, path))
    g_hash_table_insert (
        self->config->files, g_strdup (path),
        g_strconcat (earlier != NULL ? earlier : PART, earlier != NULL ? "\n" : "", part, NULL));
}

static gboolean
affects_vitest (const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (AFFECTS_VITEST, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *aliases = g_match_info_fetch (match, 4);

    if (tdad_text_is_blank (aliases) || tdad_text_matches (TEST_ALIAS, aliases))
      return TRUE;
  }
  return FALSE;
}

/* Follows each file that @name, which stands in a file in @folder, could mean. */
static void
follow_name (Reading *self, const char *folder, const char *name, gboolean is_runners)
{
  static const char *const endings[]
      = { "", ".js", ".ts", ".mjs", ".cjs", ".mts", ".cts", ".json", "/index.js", "/index.ts" };
  g_autofree char *joined = g_build_filename (
      folder, name + (g_str_has_prefix (name, "<rootDir>/") ? strlen ("<rootDir>/") : 0), NULL);
  g_autofree char *stem = tdad_path_normalize (joined);

  if (stem != NULL && strchr (stem, '*') != NULL && tdad_text_matches (SCRIPT_OR_JSON, stem)) {
    g_autoptr (GPtrArray) paths = tdad_text_set_list (self->snapshot->versions);

    for (guint i = 0; i < paths->len; i++)
      if (g_pattern_match_simple (stem, paths->pdata[i]))
        follow (self, paths->pdata[i], is_runners);
  }
  /* TypeScript is imported under the name that it will have. */
  if (stem != NULL && g_str_has_suffix (stem, ".js"))
    *strrchr (stem, '.') = '\0';
  for (guint i = 0; stem != NULL && i < G_N_ELEMENTS (endings); i++) {
    g_autofree char *path = g_strconcat (stem, endings[i], NULL);

    if (g_hash_table_contains (self->snapshot->versions, path))
      follow (self, path, is_runners);
  }
}

static void
follow_settings (Reading *self, const char *folder, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (LOADING_SETTINGS, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *value = g_match_info_fetch (match, 1);
    /* An object in a list has settings of its own, which the outer loop finds. */
    g_autoptr (GPtrArray) strings = tdad_code_find_all (
        "(\\{(?:[^{}]++|(?1))*+\\})(*SKIP)(*FAIL)|(['\"])[^'\"\\n]*\\2", value);

    for (guint i = 0; i < strings->len; i++) {
      g_autofree char *name
          = g_strndup ((char *)strings->pdata[i] + 1, strlen (strings->pdata[i]) - 2);

      if (strpbrk (name, "./") != NULL)
        follow_name (self, folder, name, TRUE);
    }
  }
}

/* With @is_runners, the file exists for the runner's sake. Otherwise it also serves the app, as
 * Vite's config does, and counts only if it affects tests. */
static void
follow (Reading *self, const char *path, gboolean is_runners)
{
  g_autofree char *text = tdad_file_read_text (self->project->root, path, NULL);
  g_autofree char *folder = tdad_path_dup_folder (path);

  is_runners &= !tdad_text_matches (VITE_CONFIG, path);
  if (text == NULL || tdad_path_lists_packages (path)
      || !g_hash_table_add (self->followed, g_strdup_printf ("%d%s", is_runners, path)))
    return;
  if (is_runners || (may_use (self, "vitest") && affects_vitest (text)))
    add_whole (self, path);
  /* Set-up code loads the app, which must stay free to change. */
  if (tdad_text_matches (SET_UP_FILE, path)
      || (!is_runners && tdad_text_matches (APP_FOLDER, path)))
    return;
  if (is_runners)
    follow_settings (self, folder, text);

  g_autoptr (GPtrArray) imports = tdad_imports_list_script (text);
  for (guint i = 0; i < imports->len; i++) {
    const TdadImport *import = imports->pdata[i];
    g_autofree char *joined = g_build_filename (folder, import->specifier, NULL);
    g_autofree char *target = tdad_path_normalize (joined);

    if (import->is_relative && target != NULL)
      follow_name (
          self, folder, import->specifier,
          is_runners
              && (tdad_path_is_test_side (target) || !tdad_text_matches (APP_FOLDER, target)));
  }
}

/* Go's `replace` can swap an assertion library for any code. A module that shares its owner with
 * the project's own module is part of the app, as in a monorepo. */
static char *
dup_go_replacements (const char *text)
{
  g_autofree char *owner = tdad_text_capture (
      "(?m)^module\\h+\"?([^/\\s\"]*\\.[^/\\s\"]*/[^/\\s\"]+|[^/\\s\"]+)", text);
  g_autoptr (GPtrArray) lines
      = tdad_code_find_all ("^\\h*(?:replace\\h+)?\\K(?!//)\\S+(?:\\h+\\S+)?\\h*=>.*", text);

  for (guint i = lines->len; owner != NULL && i-- > 0;) {
    g_autofree char *module = tdad_text_capture ("([^\\s\"=]+)", lines->pdata[i]);

    if (module != NULL && tdad_path_is_within (module, owner))
      g_ptr_array_remove_index (lines, i);
  }
  return g_strjoinv ("\n", (GStrv)lines->pdata);
}

/* Cargo's `[patch]` and `[replace]` do the same. */
static char *
dup_cargo_patches (const char *text)
{
  g_autoptr (GPtrArray) tables = tdad_code_find_all (
      "^\\h*(?:\\[\\h*(?:patch|replace)\\b.*(?:\\R\\h*+[^\\[\\s].*|\\R(?=\\s*+[^\\[\\s]))*"
      "|(?:patch|replace)\\h*\\..*)",
      text);
  g_autofree char *all = g_strjoinv ("\n", (GStrv)tables->pdata);

  return tdad_text_with_lf (all);
}

static void
append_test_entries (GString *part, JsonObject *entries, const char *value_pattern)
{
  g_autoptr (GList) names = entries != NULL ? json_object_get_members (entries) : NULL;

  for (GList *name = names; name != NULL; name = name->next) {
    g_autofree char *value = json_to_string (json_object_get_member (entries, name->data), FALSE);
    g_autofree char *line = g_strdup_printf ("%s: %s", (char *)name->data, value);

    if (tdad_text_matches (TEST_WORD, line) && tdad_text_matches (value_pattern, value))
      g_string_append_printf (part, "%s%s", part->len > 0 ? "\n" : "", line);
  }
}

/* The entries of a package.json or tsconfig.json that say where a test helper or an assertion
 * library comes from: import aliases, and packages that do not come from the registry. */
static char *
dup_test_aliases (const char *text)
{
  static const char *const sections[]
      = { "dependencies", "devDependencies", "overrides", "resolutions" };
  g_autoptr (JsonObject) json = tdad_json_parse (text, NULL);
  GString *part = g_string_new (NULL);

  append_test_entries (part, tdad_json_get_object (json, "imports"), "");
  append_test_entries (
      part, tdad_json_get_object (tdad_json_get_object (json, "compilerOptions"), "paths"), "");
  for (guint i = 0; i < G_N_ELEMENTS (sections); i++)
    append_test_entries (part, tdad_json_get_object (json, sections[i]),
                         "^\"(\\.|(file|link|portal|npm):)");
  return g_string_free (part, FALSE);
}

static gboolean
reads_section (const Reading *self, const char *path)
{
  if (tdad_text_matches (VITE_CONFIG, path))
    return may_use (self, "vitest");
  if (g_str_has_suffix (path, ".json"))
    return may_use (self, "jest") || may_use (self, "mocha");
  return may_use (self, "pytest");
}

static void
add_section (Reading *self, const char *path)
{
  g_autoptr (GBytes) content = tdad_file_read (self->project->root, path, NULL);
  g_autofree char *section = tdad_runner_section_dup (path, content);
  g_autofree char *folder = tdad_path_dup_folder (path);

  if (tdad_text_matches (VITE_CONFIG, path))
    follow (self, path, FALSE);
  if (!tdad_runner_section_differs (path, NULL, content))
    return;
  add_part (self, path, section);
  follow_settings (self, folder, section);
}

static void
add_replacements (Reading *self, const char *path, char *(*dup_part) (const char *text))
{
  g_autofree char *text = tdad_file_read_text (self->project->root, path, NULL);
  g_autofree char *part = text != NULL ? dup_part (text) : NULL;

  add_part (self, path, part);
}

static void
add_if_config (Reading *self, const char *path)
{
  const char *name = strrchr (path, '/') != NULL ? strrchr (path, '/') + 1 : path;

  if (self->runner->language == &tdad_language_javascript && g_str_has_suffix (name, ".json")
      && (g_str_equal (name, "package.json") || g_str_has_prefix (name, "tsconfig")
          || g_str_has_prefix (name, "jsconfig")))
    add_replacements (self, path, dup_test_aliases);
  if (tdad_path_is_runner_config (path)) {
    if (!is_for_another_runner (self, path) && can_count (self, path))
      follow (self, path, TRUE);
  } else if (tdad_path_has_runner_section (path)) {
    if (reads_section (self, path))
      add_section (self, path);
  } else if (g_str_equal (name, "go.mod") || g_str_equal (name, "go.work")) {
    if (may_use (self, "go") && !tdad_path_is_test_side (path))
      add_replacements (self, path, dup_go_replacements);
  } else if (g_str_equal (name, "Cargo.toml") && may_use (self, "cargo")) {
    add_replacements (self, path, dup_cargo_patches);
  }
}

/* Of the files that the command names, only the first counts: later ones may be the app. */
static void
add_command (Reading *self, const char *command)
{
  g_autofree char *part = g_strdup_printf ("test.command: %s", command);
  g_auto (GStrv) argv = NULL;

  add_part (self, TDAD_CONFIG_FILE, part);
  if (!g_shell_parse_argv (command, NULL, &argv, NULL))
    return;
  for (guint i = 0; argv[i] != NULL; i++) {
    g_autofree char *path = tdad_path_normalize (argv[i]);
    g_autofree char *text
        = path != NULL ? tdad_file_read_text (self->project->root, path, NULL) : NULL;

    if (text != NULL) {
      add_whole (self, path);
      return;
    }
  }
}

static TdadRunnerConfig *
new_empty (void)
{
  TdadRunnerConfig *self = g_new0 (TdadRunnerConfig, 1);

  self->files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

TdadRunnerConfig *
tdad_runner_config_read (const TdadProject *project, const TdadSnapshot *snapshot)
{
  g_autoptr (TdadSnapshot) own
      = snapshot == NULL ? tdad_snapshot_take (project->root, NULL, NULL) : NULL;
  g_autoptr (GHashTable) followed = tdad_text_set_new ();
  Reading self = { new_empty (), project, snapshot != NULL ? snapshot : own,
                   tdad_config_get_runner (project->config), followed };
  GHashTableIter iter;
  gpointer path = NULL;

  if (self.snapshot == NULL)
    return self.config;
  for (g_hash_table_iter_init (&iter, self.snapshot->versions);
       g_hash_table_iter_next (&iter, &path, NULL);)
    add_if_config (&self, path);
  if (project->config->test_command != NULL)
    add_command (&self, project->config->test_command);
  return self.config;
}

TdadRunnerConfig *
tdad_runner_config_copy (const TdadRunnerConfig *self)
{
  g_autoptr (JsonObject) json = self != NULL ? tdad_runner_config_to_json (self) : NULL;

  return tdad_runner_config_from_json (json);
}

TdadRunnerConfig *
tdad_runner_config_from_json (JsonObject *json)
{
  if (json == NULL)
    return NULL;

  TdadRunnerConfig *self = new_empty ();
  JsonObject *files = tdad_json_get_object (json, "files");
  g_autoptr (GList) paths = files != NULL ? json_object_get_members (files) : NULL;

  self->approval = tdad_json_get_count (json, "approval");
  for (GList *path = paths; path != NULL; path = path->next) {
    g_autofree char *normal = tdad_path_normalize (path->data);
    const char *value = tdad_json_get_string (files, path->data);

    if (normal != NULL && value != NULL)
      g_hash_table_insert (self->files, g_steal_pointer (&normal), g_strdup (value));
  }
  return self;
}

void
tdad_runner_config_free (TdadRunnerConfig *self)
{
  if (self != NULL)
    g_hash_table_unref (self->files);
  g_free (self);
}

JsonObject *
tdad_runner_config_to_json (const TdadRunnerConfig *self)
{
  JsonObject *json = json_object_new ();
  JsonObject *files = tdad_json_ensure_object (json, "files");
  g_autoptr (GPtrArray) paths = tdad_text_set_list (self->files);

  for (guint i = 0; i < paths->len; i++)
    json_object_set_string_member (files, paths->pdata[i],
                                   g_hash_table_lookup (self->files, paths->pdata[i]));
  if (self->approval > 0)
    json_object_set_int_member (json, "approval", self->approval);
  return json;
}

GPtrArray *
tdad_runner_config_compare (const TdadRunnerConfig *before, const TdadRunnerConfig *after)
{
  return tdad_snapshot_compare (&(TdadSnapshot){ .versions = before->files },
                                &(TdadSnapshot){ .versions = after->files });
}

const char *
tdad_runner_config_get_hash (const TdadRunnerConfig *self, const char *path)
{
  const char *value = self != NULL ? g_hash_table_lookup (self->files, path) : NULL;

  return value != NULL && tdad_version_is_plain_file (value) ? value : NULL;
}

const char *
tdad_runner_config_get_part (const TdadRunnerConfig *self, const char *path)
{
  const char *value = g_hash_table_lookup (self->files, path);

  return value != NULL && g_str_has_prefix (value, PART) ? value + strlen (PART) : NULL;
}

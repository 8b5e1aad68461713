#include "project/tdad-checks.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include "process/tdad-search-path.h"
#include "stack/tdad-makefile.h"
#include "stack/tdad-monorepo.h"
#include "stack/tdad-package-manager.h"
#include "stack/tdad-scripts.h"

#define RUNS_IN_EACH_PACKAGE                                                                       \
  "\\b(turbo|nx|lerna|wsrun)\\b|workspaces\\b| (-r|-ws|--recursive|--filter|-F)\\b"
/* `./...` stops at the border of a module. */
#define GO_MODULES "$(go list -m -f '{{.Path}}/...')"
#define PYTHON_SETTINGS "pyproject.toml setup.cfg tox.ini .pre-commit-config.yaml "

/* Scripts and Makefile targets have the same usual names. The first that is safe to run counts. */
static const struct {
  const char *name;
  const char *scripts;
  const char *sign; /* in the name of a check that the user has set */
} kinds[TDAD_N_CHECK_KINDS] = {
  [TDAD_CHECK_BUILD] = { "build", "build", "build|compile" },
  [TDAD_CHECK_TYPES] = { "types",
                         "typecheck type-check check-types check:types types:check test:types "
                         "lint:types lint:ts types tsc mypy",
                         "type|tsc|mypy|pyright" },
  [TDAD_CHECK_LINT] = { "lint", "lint lint:check lint:ci", "lint|clippy|vet|ruff|flake8" },
  [TDAD_CHECK_FORMAT] = { "format",
                          "format:check fmt:check prettier:check check:format lint:format "
                          "format-check fmt-check check-format",
                          "format|fmt|prettier|style|black" },
  [TDAD_CHECK_TEST] = { "test", "test test:ci test:run test:unit tests check", "" },
};

/* Checks that a language's own tools give. One applies if any of its @files exists and matches
 * @pattern, or is named by it. */
static const struct {
  TdadCheckKind kind;
  const char *tool;
  const char *files;
  const char *pattern;
  const char *command;
} tools[] = {
  { TDAD_CHECK_TYPES, "mypy", PYTHON_SETTINGS "mypy.ini .mypy.ini",
    "^\\[(tool\\.)?mypy\\](\\R(?!\\[).*)*\\R(files|packages) *=", "mypy" },
  { TDAD_CHECK_TYPES, "mypy", PYTHON_SETTINGS "mypy.ini .mypy.ini", "^\\[(tool\\.)?mypy\\]",
    "mypy ." },
  { TDAD_CHECK_TYPES, "pyright", PYTHON_SETTINGS "pyrightconfig.json",
    "^\\[tool\\.pyright\\]|^pyrightconfig", "pyright" },
  { TDAD_CHECK_LINT, "ruff", PYTHON_SETTINGS "ruff.toml .ruff.toml",
    "^\\[tool\\.ruff|^\\.?ruff\\.toml|id: ruff(-check)?$", "ruff check --no-fix ." },
  { TDAD_CHECK_LINT, "flake8", PYTHON_SETTINGS ".flake8", "^\\[flake8\\]",
    "flake8 --extend-exclude .venv,venv" },
  { TDAD_CHECK_FORMAT, "ruff", PYTHON_SETTINGS "ruff.toml .ruff.toml",
    "^\\[(tool\\.ruff\\.)?format\\]|id: ruff-format", "ruff format --check ." },
  { TDAD_CHECK_FORMAT, "black", PYTHON_SETTINGS, "^\\[tool\\.black\\]|id: black",
    "black --check ." },
  { TDAD_CHECK_TEST, "pytest",
    PYTHON_SETTINGS "setup.py Pipfile requirements.txt requirements-dev.txt pytest.ini conftest.py "
                    "tests/conftest.py",
    "pytest|conftest|^(pyproject\\.toml|setup\\.py)$", "pytest" },
  { TDAD_CHECK_BUILD, "cargo", "Cargo.toml", "", "cargo build" },
  { TDAD_CHECK_LINT, "clippy", "Cargo.toml", "", "cargo clippy --all-targets" },
  { TDAD_CHECK_FORMAT, "rustfmt", "Cargo.toml", "", "cargo fmt --check" },
  { TDAD_CHECK_TEST, "cargo", "Cargo.toml", "^\\[workspace\\]",
    "cargo test --workspace --no-fail-fast" },
  { TDAD_CHECK_TEST, "cargo", "Cargo.toml", "", "cargo test --no-fail-fast" },
  { TDAD_CHECK_BUILD, "go", "go.work", "", "go build -o /dev/null " GO_MODULES },
  { TDAD_CHECK_BUILD, "go", "go.mod", "", "go build -o /dev/null ./..." },
  { TDAD_CHECK_LINT, "go", ".golangci.yml .golangci.yaml .golangci.toml", "", "golangci-lint run" },
  { TDAD_CHECK_LINT, "go", "go.work", "", "go vet " GO_MODULES },
  { TDAD_CHECK_LINT, "go", "go.mod", "", "go vet ./..." },
  { TDAD_CHECK_TEST, "go", "go.work", "", "go test " GO_MODULES },
  { TDAD_CHECK_TEST, "go", "go.mod", "", "go test ./..." },
};

typedef struct {
  const char *root;
  GPtrArray *checks;
  GPtrArray *left_out;
} Detection;

static void
free_check (gpointer data)
{
  TdadCheck *check = data;

  g_free (check->name);
  g_free (check->folder);
  g_free (check->command);
  g_free (check);
}

static gboolean
is_named (gconstpointer check, gconstpointer name)
{
  return g_str_equal (((const TdadCheck *)check)->name, name);
}

/* Takes @command. @source tells it from an earlier check of its kind. */
static void
add (const Detection *self, GPtrArray *list, TdadCheckKind kind, const char *place,
     const char *source, char *command)
{
  TdadCheck *check = g_new0 (TdadCheck, 1);
  g_autofree char *inside = g_build_filename (place, "file", NULL);
  g_autofree char *way = tdad_path_for_import (self->root + 1, inside + 1);

  check->kind = kind;
  check->command = command;
  check->folder = g_path_get_dirname (way);
  check->name = source[0] == '/'
                        || g_ptr_array_find_with_equal_func (list, kinds[kind].name, is_named, NULL)
                    ? g_strdup_printf ("%s (%s)", kinds[kind].name, source + (source[0] == '/'))
                    : g_strdup (kinds[kind].name);
  g_ptr_array_add (list, check);
}

static gboolean
script_has_side_effects (const char *folder, const char *name)
{
  g_autoptr (JsonObject) package = tdad_json_read (folder, "package.json", NULL);
  g_autofree char *call = g_strconcat ("npm run ", name, NULL);
  g_autofree char *text
      = tdad_scripts_dup_reached_text (tdad_json_get_object (package, "scripts"), call);

  return tdad_command_has_side_effects (text);
}

/* For a project whose only script of this kind rewrites files, or watches for changes. */
static gboolean
add_read_only (Detection *self, TdadCheckKind kind, const char *folder, const char *source,
               JsonObject *scripts, const TdadPackageManager *manager)
{
  static const struct {
    TdadCheckKind kind;
    const char *name;
  } rewriters[] = { { TDAD_CHECK_LINT, "lint" },
                    { TDAD_CHECK_LINT, "lint:fix" },
                    { TDAD_CHECK_FORMAT, "format" },
                    { TDAD_CHECK_FORMAT, "fmt" },
                    { TDAD_CHECK_TEST, "test" } };

  for (guint i = 0; i < G_N_ELEMENTS (rewriters); i++) {
    const char *text = tdad_json_get_string (scripts, rewriters[i].name);
    char *command = rewriters[i].kind == kind && text != NULL
                        ? tdad_command_dup_read_only (text, manager->exec)
                        : NULL;

    if (command != NULL) {
      add (self, self->checks, kind, folder, source, command);
      ((TdadCheck *)self->checks->pdata[self->checks->len - 1])->script = rewriters[i].name;
      return TRUE;
    }
  }
  return FALSE;
}

/* @packages are those below @folder, which its script may run in turn. Returns whether it added a
 * check. */
static gboolean
add_script (Detection *self, TdadCheckKind kind, const char *top, const char *folder,
            GPtrArray *packages)
{
  g_autoptr (JsonObject) package = tdad_json_read (folder, "package.json", NULL);
  g_auto (GStrv) names = g_strsplit (kinds[kind].scripts, " ", -1);
  JsonObject *scripts = tdad_json_get_object (package, "scripts");
  const TdadPackageManager *manager = tdad_package_manager_get (top, "");
  const char *source = g_str_equal (folder, top) ? manager->name : folder + strlen (top);
  guint left_out_before = self->left_out->len;

  for (guint i = 0; names[i] != NULL; i++) {
    const char *text = tdad_json_get_string (scripts, names[i]);

    /* `npm init` writes a test script that only fails. */
    if (tdad_text_is_blank (text) || strstr (text, "no test specified") != NULL)
      continue;

    gboolean is_unsafe = script_has_side_effects (folder, names[i]);
    if (packages != NULL && g_regex_match_simple (RUNS_IN_EACH_PACKAGE, text, 0, 0))
      for (guint j = 0; j < packages->len; j++)
        is_unsafe |= script_has_side_effects (packages->pdata[j], names[i]);

    add (self, is_unsafe ? self->left_out : self->checks, kind, folder, source,
         g_str_equal (manager->name, "npm") && g_str_equal (names[i], "test")
             ? g_strdup ("npm test")
             : g_strjoin (" ", manager->name, "run", names[i], NULL));
    if (!is_unsafe)
      return TRUE;
  }
  if (!add_read_only (self, kind, folder, source, scripts, manager))
    return FALSE;
  g_ptr_array_set_size (self->left_out, (int)left_out_before);
  return TRUE;
}

static gboolean
add_target (Detection *self, TdadCheckKind kind, const char *folder, const char *makefile)
{
  g_auto (GStrv) names = g_strsplit (kinds[kind].scripts, " ", -1);

  for (guint i = 0; makefile != NULL && names[i] != NULL; i++) {
    g_autoptr (GPtrArray) recipes = tdad_makefile_list_recipes (makefile, names[i]);
    g_autofree char *text = recipes != NULL ? g_strjoinv ("\n", (GStrv)recipes->pdata) : NULL;
    gboolean is_unsafe = text != NULL && tdad_command_has_side_effects (text);

    if (text == NULL)
      continue;
    add (self, is_unsafe ? self->left_out : self->checks, kind, folder, "make",
         g_strconcat ("make ", names[i], NULL));
    if (!is_unsafe)
      return TRUE;
  }
  return FALSE;
}

static gboolean
has_sign (const char *folder, const char *files, const char *pattern)
{
  g_auto (GStrv) names = g_strsplit (files, " ", -1);

  for (guint i = 0; names[i] != NULL; i++) {
    g_autofree char *text = tdad_file_read_text (folder, names[i], NULL);
    g_autofree char *with_lf = text != NULL ? tdad_text_with_lf (text) : NULL;

    if (text != NULL
        && (g_regex_match_simple (pattern, names[i], 0, 0)
            || g_regex_match_simple (pattern, with_lf, G_REGEX_MULTILINE, 0)))
      return TRUE;
  }
  return FALSE;
}

/* Spelled so that it also works for an agent, in whose shell no environment is activated. */
static char *
dup_python_command (const char *folder, const char *tool, const char *command)
{
  g_autofree char *program = tdad_search_path_find (tool);
  const char *environment = tdad_python_find_environment (folder);
  g_autofree char *own
      = environment != NULL ? g_build_filename (environment, "bin", tool, NULL) : NULL;

  /* A linter may be installed anywhere, but tests need the environment's packages. */
  if (own != NULL
      && (program == NULL || tdad_file_exists (folder, own) || g_str_equal (tool, "pytest")))
    return g_strconcat (environment, "/bin/python -m ", command, NULL);
  return g_strconcat (program != NULL ? "" : "python3 -m ", command, NULL);
}

static void
add_tools (Detection *self, TdadCheckKind kind, const char *folder)
{
  const char *last_added = "";

  for (guint i = 0; i < G_N_ELEMENTS (tools); i++) {
    if (tools[i].kind != kind || g_str_equal (tools[i].tool, last_added)
        || !has_sign (folder, tools[i].files, tools[i].pattern))
      continue;
    last_added = tools[i].tool;
    add (self, self->checks, kind, folder, tools[i].tool,
         g_str_has_prefix (tools[i].files, PYTHON_SETTINGS)
             ? dup_python_command (folder, tools[i].tool, tools[i].command)
             : g_strdup (tools[i].command));
  }
}

/* In a monorepo a change may break any package, so the checks of all of them count. */
static void
detect_in (Detection *self, const char *folder)
{
  g_autofree char *top = tdad_monorepo_find_top (folder);
  g_autoptr (GPtrArray) packages = top != NULL ? tdad_monorepo_list_packages (top) : NULL;
  g_autofree char *makefile = tdad_makefile_read (folder);
  const char *main = top != NULL ? top : folder;

  if (packages != NULL && !g_str_equal (top, folder)
      && !g_ptr_array_find_with_equal_func (packages, folder, g_str_equal, NULL)) {
    g_clear_pointer (&packages, g_ptr_array_unref);
    main = folder;
  }

  for (TdadCheckKind kind = 0; kind < TDAD_N_CHECK_KINDS; kind++) {
    gboolean has_script = add_script (self, kind, main, main, packages);

    for (guint i = 0; !has_script && packages != NULL && i < packages->len; i++)
      add_script (self, kind, main, packages->pdata[i], NULL);
    /* A Makefile usually just calls the scripts or the tools. */
    if (has_script || !add_target (self, kind, folder, makefile))
      add_tools (self, kind, folder);
  }
}

static void
detect (Detection *self)
{
  g_autofree char *repository = tdad_file_find_upwards (self->root, ".git");

  detect_in (self, self->root);
  if (self->checks->len + self->left_out->len == 0 && repository != NULL
      && !g_str_equal (repository, self->root) && !g_str_equal (repository, g_get_home_dir ()))
    detect_in (self, repository);
}

static void
add_configured (GPtrArray *checks, const char *setting)
{
  g_auto (GStrv) parts = g_strsplit (setting, "=", 2);
  TdadCheck *check = g_new0 (TdadCheck, 1);

  check->name = g_strdup (parts[0]);
  check->command = g_strdup (parts[1]);
  check->folder = g_strdup (".");
  while (!g_regex_match_simple (kinds[check->kind].sign, check->name, G_REGEX_CASELESS, 0))
    check->kind++;
  g_ptr_array_add (checks, check);
}

static GPtrArray *
list (const TdadProject *project, gboolean wants_left_out)
{
  g_autoptr (GPtrArray) checks = g_ptr_array_new_with_free_func (free_check);
  g_autoptr (GPtrArray) left_out = g_ptr_array_new_with_free_func (free_check);
  GStrv configured = project->config->checks;

  if (configured == NULL)
    detect (&(Detection){ project->root, checks, left_out });
  for (guint i = 0; configured != NULL && configured[i] != NULL; i++)
    add_configured (checks, configured[i]);
  return g_ptr_array_ref (wants_left_out ? left_out : checks);
}

GPtrArray *
tdad_checks_list (const TdadProject *project)
{
  return list (project, FALSE);
}

GPtrArray *
tdad_checks_list_left_out (const TdadProject *project)
{
  return list (project, TRUE);
}

char *
tdad_check_dup_line (const TdadCheck *self)
{
  g_autofree char *folder = g_regex_match_simple ("^[\\w./@-]+$", self->folder, 0, 0)
                                ? g_strdup (self->folder)
                                : g_shell_quote (self->folder);

  return g_str_equal (self->folder, ".") ? g_strdup (self->command)
                                         : g_strconcat ("cd ", folder, " && ", self->command, NULL);
}

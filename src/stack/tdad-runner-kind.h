#pragma once
#include "stack/tdad-language.h"
#include "stack/tdad-runner-setup.h"
#include <json-glib/json-glib.h>

/* Everything that differs between test runners. Each runner fills in one TdadRunnerKind, in a file
 * of its own in runners/, and tdad-runner-kinds.c lists them. Other code reads these members, and
 * never asks which runner it has.
 *
 * A member that does not apply is left zero. Lists end with NULL. Patterns are regular expressions.
 * The functions may block, but start no process. */
typedef struct TdadRunnerKind TdadRunnerKind;

/* The code that starts the runner and judges its results. */
typedef enum {
  TDAD_DRIVER_FILES,      /* runner/tdad-file-run starts it for each test file, or for many */
  TDAD_DRIVER_PLAYWRIGHT, /* runner/tdad-playwright */
  TDAD_DRIVER_GO,         /* tdad-file-run too, through runner/compiled/tdad-go-run */
  TDAD_DRIVER_CARGO,      /* the same, through runner/compiled/tdad-cargo-run */
} TdadDriver;

typedef enum {
  TDAD_REPORT_EVENTS, /* a line of JSON for each test; see resources/runners/report.cjs */
  TDAD_REPORT_JUNIT,  /* JUnit XML, at `{report}` */
} TdadReportFormat;

/* The assertions in a skeleton's placeholder test, by which a linter sees its imports used. */
#define TDAD_ASSERTION_EXPECT "expect('actual').toBe('expected');"
#define TDAD_ASSERTION_ASSERT "assert.equal('actual', 'expected');"

/* One start of a runner. */
typedef struct {
  const char *root;
  const char *folder; /* for this run's own files; relative to the root */
  gboolean is_esm;    /* the .js files around the test are ES modules */
  const char *home;   /* see tdad-test-home.h */
  const char *config; /* that its `test` script names, or NULL */
} TdadRunnerStart;

/* How a project shows that it uses the runner. */
typedef struct {
  const char *command;      /* a pattern for a shell command that starts the runner */
  const char *files;        /* a pattern for the names of files in the project's root */
  const char *tdad_files;   /* the same in .tdad/, which outranks every other sign */
  const char *module;       /* its tests import this JavaScript module */
  const char *test_text;    /* a pattern that its tests match if they do not import that module */
  gboolean outranks_script; /* its package or files count for more than the `test` script */
} TdadRunnerSigns;

/* How a feature's tests are written. */
typedef struct {
  const char *file;     /* the file's name, with `{name}`; NULL for JavaScript's usual names */
  const char *skeleton; /* a resource */
  const char *fixtures; /* a resource, which tests import from .tdad/ in place of a preamble */
  const char *preamble; /* the lines that give a test its functions and assertions */
  const char *commonjs_preamble;     /* if it differs */
  const char *assertion;             /* for the skeleton */
  const char *prompt;                /* the template that asks for tests; NULL for unit tests */
  const char *prompt_flag;           /* a variable that is true in the prompts */
  gboolean hides_missing_assertions; /* its report does not tell whether a test asserted anything */
  const char *check;                 /* then, a pattern for code that does; NULL for JavaScript's */

  /* These are for a runner that finds no tests in .tdad/. The first says where a new file goes
   * without test.folder. @paths are the project's files, and @topic names the feature's folder. */
  char *(*choose_folder) (const char *const *paths, const char *topic);
  const char *reserved_names; /* a pattern for paths that mean something else to the runner */
  /* The skeleton of the tests at @path, which their writer is shown. */
  char *(*dup_sample) (const char *root, const char *path);
} TdadRunnerTests;

/* How the runner is started. */
typedef struct {
  TdadDriver driver;
  TdadReportFormat report;

  /* The command up to its options, unless the project has a test.command. The error says how to get
   * what is missing. NULL for a runner that is nothing but the project's test.command. */
  GStrv (*find) (const TdadRunnerKind *self, const char *root, GError **error);
  const char *script;  /* the runner's program in its npm package */
  const char *name;    /* the words that start it in a shell, after any wrapper such as `uv run` */
  const char *dropped; /* an argument in test.command that would clash with the options */

  /* `{path}` is the test file and `{run}` the folder of the test run, both absolute. `{file}` and
   * `{folder}` are the same, relative. `{config}` is the config that the `test` script names; the
   * option is left out if there is none. */
  const char *options[14];
  /* One process can run many files, each in a context of its own, and report on each. An option
   * with `{path}` is then given for each. */
  gboolean shares_process;
  const char *resources[7]; /* copied from resources/runners/ into the run's folder */

  /* Writes any further files, and adds to @variables. */
  gboolean (*prepare) (const TdadRunnerStart *start, GStrv *variables, GError **error);

  /* The name of what measures coverage in this project, or NULL if nothing can. */
  const char *(*find_coverage_provider) (const char *root);

  const char *missing_output; /* what is printed when the runner is not installed */
  const char *missing_advice; /* what to tell the user then; untranslated */
} TdadRunnerCommand;

/* How `tdad doctor` and the trial of proposed settings see that the runner works. */
typedef struct {
  const char *option;          /* makes the command exit with 0; NULL for `--version` */
  const char *version_argv[4]; /* prints its version, if `--version` does not */
  const char *version_failure; /* what to tell the user when that fails; untranslated */
} TdadRunnerProbe;

/* The files that decide how tests run, which an agent therefore may not change unasked. */
typedef struct {
  const char *config;          /* a pattern for the names of its config files */
  const char *package_section; /* its member of package.json */
  const char *npm_packages[5];
  const char *python_package;
} TdadRunnerFiles;

/* For a runner whose own runs would collect the end-to-end tests in .tdad/, and fail on them. */
typedef struct {
  const char *configs; /* a pattern for the names of the files that say what it collects */
  const char *narrows; /* a pattern for a setting that may already keep it out of .tdad/ */
  const char *remedy;  /* the setting that does */
} TdadRunnerCollection;

/* How the guard picks the runner for a test file, and what `tdad guard setup` does for it. */
typedef struct {
  /* Makes it the runner of its language that needs no sign in the project. Returns FALSE if it is
   * not installed. May set @command, which then starts it in the folder @package below @root. */
  gboolean (*find) (const char *root, const char *package, char **command);

  /* Why it suits a project in its language that has no runner, or NULL. @package may be NULL. */
  const char *(*recommend) (JsonObject *package, gboolean needs_compiling);

  const char *name;        /* as setup shows it, if not by its id */
  const char *commands[3]; /* those that agents need; `{manager}` is the package manager */

  /* The scripts for package.json; `{percent}` is the coverage threshold. */
  const char *script;
  const char *coverage_script;
  const char *coverage_package;
  /* In place of those. */
  gboolean (*set_up) (TdadRunnerSetup *setup, GError **error);

  /* A first test. Setup offers coverage thresholds only for a runner that has one. */
  const char *example_path;
  const char *example;
} TdadRunnerGuard;

struct TdadRunnerKind {
  const char *id;               /* as config.json has it: `node` */
  const char *label;            /* as people know it: `node --test` */
  const TdadLanguage *language; /* of its tests; NULL for any */
  const char *package;          /* the npm package that it comes in */

  gboolean is_guard_only; /* it cannot be a project's test.runner */
  /* Its tests use the running app, in a browser or over HTTP, and have layers and actions. The
   * other runners' tests call the code directly. */
  gboolean is_end_to_end;
  const char *browser_install; /* a shell command; NULL if it needs no browser */

  TdadRunnerSigns signs;
  TdadRunnerTests tests;
  TdadRunnerCommand command;
  TdadRunnerProbe probe;
  TdadRunnerFiles files;
  TdadRunnerCollection collection;
  TdadRunnerGuard guard;
};

/* Whether the runner is nothing but the project's test.command. */
static inline gboolean
tdad_runner_kind_needs_command (const TdadRunnerKind *self)
{
  return self->command.find == NULL;
}

#include "workspace/tdad-withheld.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-mask-rules.h"
#include "base/tdad-secrets.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "git/tdad-untracked.h"
#include "project/tdad-own-files.h"
#include "project/tdad-project.h"
#include "stack/tdad-file-role.h"
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define LARGEST_MB 10
#define LARGEST_BYTES ((gint64)LARGEST_MB * 1000 * 1000)

/* Other users can see a program's arguments, so git is asked only for the start of a secret. */
#define SEARCHED_LENGTH 4

#define KEY_STORE "\\.(p12|pfx|jks|keystore)$"
#define EXAMPLE "(example|sample|template|\\.dist)[^/]*$"

typedef struct {
  const char *home;
  const char *root;
  TdadSecretFinder *finder;
} Search;

static gboolean
is_named (const char *path, const char *pattern)
{
  return g_regex_match_simple (pattern, path, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static void
add_env_files (TdadSecretFinder *finder, const char *home)
{
  g_autoptr (GPtrArray) paths = tdad_git_list_untracked (home, TRUE, NULL);

  for (guint i = 0; paths != NULL && i < paths->len; i++) {
    g_autofree char *name = g_path_get_basename (paths->pdata[i]);
    g_autofree char *file = g_build_filename (home, paths->pdata[i], NULL);
    g_autofree char *text = NULL;

    /* It may be a link to a file outside the project, and its values are no less secret. */
    if ((g_regex_match (tdad_mask_rules_get_named ("ENV_FILE"), name, 0, NULL)
         || g_str_equal (name, ".dev.vars"))
        && g_file_test (file, G_FILE_TEST_IS_REGULAR)
        && g_file_get_contents (file, &text, NULL, NULL))
      tdad_secret_finder_add_env (finder, tdad_text_skip_bom (text));
  }
}

/* -1 if the last commit has no such file. */
static gint64
get_committed_size (const Search *self, const char *path)
{
  g_autofree char *object = g_strconcat ("HEAD:./", path, NULL);
  g_autofree char *size = tdad_git_run (self->root, NULL, "cat-file", "-s", object, NULL);

  return size != NULL ? g_ascii_strtoll (size, NULL, 10) : -1;
}

static gboolean
has_filter (const Search *self, const char *path, const char *name)
{
  g_autofree char *answer
      = tdad_git_run (self->root, NULL, "check-attr", "filter", "--", path, NULL);
  const char *filter = answer != NULL ? g_strrstr (answer, ": ") : NULL;

  return filter != NULL && strstr (filter, name) != NULL;
}

/* The user's last commit counts too, since a job may be in the middle of merging it. */
static gboolean
is_committed (const Search *self, const char *secret)
{
  g_autofree char *start = g_strndup (secret, SEARCHED_LENGTH);
  const char *checkouts[] = { self->root, self->home };

  for (guint i = 0; i < G_N_ELEMENTS (checkouts); i++) {
    g_autofree char *lines
        = tdad_git_run (checkouts[i], NULL, "grep", "-IhF", "-e", start, "HEAD", "--", ":/", NULL);

    if (lines != NULL && strstr (lines, secret) != NULL)
      return TRUE;
  }
  return FALSE;
}

static const char *
describe_secret (TdadSecretKind kind)
{
  switch (kind) {
  case TDAD_SECRET_PRIVATE_KEY:
    return _("it contains a private key");
  case TDAD_SECRET_TOKEN:
    return _("it contains an access token");
  case TDAD_SECRET_ENV_VALUE:
    return _("it contains a secret from a .env file");
  default:
    return _("it sets secrets as a .env file does");
  }
}

/* Whether a commit would be broken or incomplete without the file. */
static gboolean
is_needed (const Search *self, const char *path)
{
  return tdad_path_is_code (path) || tdad_path_lists_packages (path) || is_named (path, EXAMPLE)
         || tdad_path_is_workflow (path) || is_named (path, "\\.(feature|md)$")
         || g_str_has_suffix (path, TDAD_CONFIG_FILE) || get_committed_size (self, path) >= 0;
}

static TdadWithheld *
new_withheld (const char *path, const char *reason, guint pasted_line)
{
  TdadWithheld *self = g_new0 (TdadWithheld, 1);

  *self = (TdadWithheld){ g_strdup (path), g_strdup (reason), pasted_line };
  return self;
}

static void
free_withheld (gpointer data)
{
  TdadWithheld *self = data;

  g_free (self->path);
  g_free (self->reason);
  g_free (self);
}

static TdadWithheld *
judge_text (const Search *self, const char *path, const char *text)
{
  g_autoptr (GPtrArray) secrets = tdad_secret_finder_find (self->finder, text);

  if (secrets->len == 0 || has_filter (self, path, "crypt"))
    return NULL;

  gboolean must_stay = is_needed (self, path);
  for (guint i = 0; i < secrets->len; i++) {
    const TdadSecret *secret = secrets->pdata[i];

    /* .env.example and its like have the shape of a .env file, with made-up values. */
    if (!(must_stay && secret->kind == TDAD_SECRET_ENV_FILE) && !is_committed (self, secret->value))
      return new_withheld (path, describe_secret (secret->kind), must_stay ? secret->line : 0);
  }
  return NULL;
}

static TdadWithheld *
judge_file (const Search *self, const char *path)
{
  g_autofree char *file = g_build_filename (self->root, path, NULL);
  g_autofree char *text = NULL;
  GStatBuf status;

  if (g_lstat (file, &status) != 0 || !S_ISREG (status.st_mode))
    return NULL;
  if (status.st_size > LARGEST_BYTES) {
    g_autofree char *reason = g_strdup_printf (_("it is larger than %d MB"), LARGEST_MB);

    return get_committed_size (self, path) > LARGEST_BYTES / 2 || has_filter (self, path, "lfs")
               ? NULL
               : new_withheld (path, reason, 0);
  }
  if (tdad_path_holds_secrets (path) && get_committed_size (self, path) < 0)
    return new_withheld (path, _("it is a .env file"), 0);
  if (is_named (path, KEY_STORE) && get_committed_size (self, path) < 0)
    return new_withheld (path, describe_secret (TDAD_SECRET_PRIVATE_KEY), 0);
  return g_file_get_contents (file, &text, NULL, NULL)
             ? judge_text (self, path, tdad_text_skip_bom (text))
             : NULL;
}

GPtrArray *
tdad_withheld_find (const char *home, const char *root, GPtrArray *paths)
{
  GPtrArray *withheld = g_ptr_array_new_with_free_func (free_withheld);

  if (paths->len == 0)
    return withheld;

  g_autoptr (TdadSecretFinder) finder = tdad_secret_finder_new ();
  add_env_files (finder, home);
  for (guint i = 0; i < paths->len; i++) {
    TdadWithheld *file = judge_file (&(Search){ home, root, finder }, paths->pdata[i]);

    if (file != NULL)
      g_ptr_array_add (withheld, file);
  }
  return withheld;
}

static char *
describe (GPtrArray *withheld, gboolean pasted)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < withheld->len; i++) {
    const TdadWithheld *file = withheld->pdata[i];

    if ((file->pasted_line > 0) != pasted)
      continue;
    g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", file->path);
    if (pasted)
      g_string_append_printf (text, ":%u", file->pasted_line);
    g_string_append_printf (text, " (%s)", file->reason);
  }
  return text->len > 0 ? g_utf8_make_valid (text->str, -1) : NULL;
}

char *
tdad_withheld_describe_pasted (GPtrArray *withheld)
{
  return describe (withheld, TRUE);
}

char *
tdad_withheld_describe_left_out (GPtrArray *withheld)
{
  return describe (withheld, FALSE);
}

void
tdad_withheld_mention (const char *home, const char *folder, GPtrArray *notices)
{
  g_autoptr (GPtrArray) paths = tdad_git_list_changed (home, NULL);

  if (paths == NULL)
    return;
  for (guint i = paths->len; i-- > 0;)
    if ((folder != NULL && !tdad_path_is_within (paths->pdata[i], folder))
        || tdad_own_files_is_local (paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);

  g_autoptr (GPtrArray) withheld = tdad_withheld_find (home, home, paths);
  for (guint pasted = 0; pasted < 2; pasted++) {
    g_autofree char *list = describe (withheld, pasted);

    if (list != NULL)
      g_ptr_array_add (notices,
                       g_strdup_printf (_("These files stay in your checkout, but are left out of "
                                          "the plan's commit: %s."),
                                        list));
  }
}

gboolean
tdad_withheld_check_pasted (GPtrArray *withheld, GError **error)
{
  g_autofree char *pasted = tdad_withheld_describe_pasted (withheld);

  return pasted == NULL
         || tdad_fail_cannot_run (
             error, _("TDAD commits no secrets; remove them, or commit the file yourself: %s"),
             pasted);
}

#include "git/tdad-ignore.h"

#include "git/tdad-git-command.h"
#include "process/tdad-host.h"

/* Files come and go for as long as a window is open. */
#define MAX_ANSWERS 200000

struct TdadIgnore {
  const TdadGitPlace *place;
  GHashTable *answers; /* path → TdadIgnoreAnswer */
  TdadStampSet *rules;
  TdadStampSet *settings; /* the files that may set core.excludesFile */
  char *excludes_file;    /* NULL until git has been asked; "" if that is not set */
};

static void
free_ignore (gpointer data)
{
  TdadIgnore *self = data;

  g_hash_table_unref (self->answers);
  tdad_stamp_set_free (self->rules);
  tdad_stamp_set_free (self->settings);
  g_free (self->excludes_file);
  g_free (self);
}

static void
add_users_file (TdadStampSet *set, const char *name)
{
  const char *configured = tdad_host_getenv ("XDG_CONFIG_HOME");
  g_autofree char *folder = configured != NULL && configured[0] != '\0'
                                ? g_build_filename (configured, "git", NULL)
                                : g_build_filename (g_get_home_dir (), ".config/git", NULL);

  tdad_stamp_set_add (set, folder, name);
}

static void
forget_answers (TdadIgnore *self)
{
  const char *prefix = self->place->prefix;

  g_hash_table_remove_all (self->answers);
  g_clear_pointer (&self->rules, tdad_stamp_set_free);
  self->rules = tdad_stamp_set_new ();
  add_users_file (self->rules, "ignore");
  tdad_stamp_set_add (self->rules, self->place->common_folder, "info/exclude");
  /* A search may start below these. */
  for (gsize length = 0; prefix[length] != '\0'; length += strcspn (prefix + length, "/") + 1) {
    g_autofree char *folder = g_strndup (prefix, length);
    tdad_ignore_add_rules (self, folder);
  }
}

static TdadIgnore *
new_ignore (const TdadGitPlace *place)
{
  TdadIgnore *self = g_new0 (TdadIgnore, 1);

  self->place = place;
  self->answers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->settings = tdad_stamp_set_new ();
  add_users_file (self->settings, "config");
  tdad_stamp_set_add (self->settings, g_get_home_dir (), ".gitconfig");
  forget_answers (self);
  return self;
}

/* Asking git for this setting costs a process, so it waits until answers are reused. A short-lived
 * command never reuses them. */
static void
add_excludes_file (TdadIgnore *self)
{
  if (self->excludes_file == NULL) {
    g_autoptr (TdadCommand) git = tdad_git_command (
        self->place->top, NULL, WORDS ("config", "-z", "--type=path", "core.excludesFile"), NULL);

    self->excludes_file
        = git != NULL
              ? g_canonicalize_filename (g_bytes_get_data (git->output, NULL), self->place->top)
              : g_strdup ("");
  }
  if (self->excludes_file[0] != '\0')
    tdad_stamp_set_add (self->rules, self->excludes_file, NULL);
}

TdadIgnore *
tdad_ignore_get (TdadGitPlace *place)
{
  TdadIgnore *self = g_datalist_get_data (&place->memos, "ignore");

  if (self == NULL || !tdad_stamp_set_holds (self->settings)) {
    self = new_ignore (place);
    g_datalist_set_data_full (&place->memos, "ignore", self, free_ignore);
    return self;
  }
  if (g_hash_table_size (self->answers) > 0)
    add_excludes_file (self);
  if (!tdad_stamp_set_holds (self->rules) || g_hash_table_size (self->answers) > MAX_ANSWERS) {
    forget_answers (self);
    if (self->excludes_file != NULL)
      add_excludes_file (self);
  }
  return self;
}

static gboolean
is_below (gpointer path, gpointer answer, gpointer folder)
{
  return g_str_has_prefix (path, folder) && !g_str_equal (path, folder);
}

void
tdad_ignore_add_rules (TdadIgnore *self, const char *folder)
{
  g_autofree char *path = g_strconcat (folder, ".gitignore", NULL);

  if (tdad_stamp_set_add (self->rules, self->place->top, path))
    g_hash_table_foreach_remove (self->answers, is_below, (gpointer)folder);
}

TdadIgnoreAnswer
tdad_ignore_look_up (const TdadIgnore *self, const char *path)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (self->answers, path));
}

/* `./` keeps a name that starts with a colon from being taken for a pattern. With its slash, a
 * folder would match the rule `folder/` followed by a star. */
static char *
dup_question (const char *path)
{
  return g_strdup_printf ("./%.*s", (int)strlen (path) - g_str_has_suffix (path, "/"), path);
}

gboolean
tdad_ignore_ask (TdadIgnore *self, GPtrArray *paths, GError **error)
{
  g_autoptr (GPtrArray) questions = g_ptr_array_new_with_free_func (g_free);

  if (paths->len == 0)
    return TRUE;
  for (guint i = 0; i < paths->len; i++)
    g_ptr_array_add (questions, dup_question (paths->pdata[i]));

  g_autoptr (GBytes) input = tdad_git_join_paths (questions, "");
  g_autoptr (TdadCommand) git = tdad_git_query (
      self->place->top, input, WORDS ("check-ignore", "--no-index", "-z", "--stdin"), error);
  if (git == NULL)
    return FALSE;

  /* It repeats the ignored ones, in their order. */
  const char *next = g_bytes_get_data (git->output, NULL);
  for (guint i = 0; i < paths->len; i++) {
    gboolean is_ignored = g_str_equal (next, questions->pdata[i]);

    g_hash_table_insert (self->answers, g_strdup (paths->pdata[i]),
                         GINT_TO_POINTER (is_ignored ? TDAD_IGNORE_YES : TDAD_IGNORE_NO));
    next += is_ignored ? strlen (next) + 1 : 0;
  }
  return TRUE;
}

#include "workspace/checkout/tdad-write-fence.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-untracked.h"
#include "stack/tdad-file-role.h"

/* bubblewrap takes 9,000 arguments, and gets slow long before. */
#define MAX_MOUNTS 400

/* Paths are from the top of the checkout. */
typedef struct {
  const char *top;
  const char *prefix;
  const TdadStepScope *scope;
  GHashTable *open;  /* the agent may write all that is in these */
  GHashTable *mixed; /* folders in which it may add files, but not change the app's */
} Fence;

static char *
dup_from_top (const Fence *self, const char *from_project)
{
  g_autofree char *joined = g_strconcat (self->prefix, from_project, NULL);

  return tdad_path_normalize (joined);
}

static void
open_file (Fence *self, const char *from_project)
{
  char *path = dup_from_top (self, from_project);

  if (path == NULL)
    return;
  g_hash_table_add (self->mixed, tdad_path_dup_folder (path));
  g_hash_table_add (self->open, path);
}

static void
open_set (Fence *self, TdadScopeSet set)
{
  g_autoptr (GPtrArray) paths = tdad_text_set_list (self->scope->sets[set]);

  for (guint i = 0; i < paths->len; i++)
    open_file (self, paths->pdata[i]);
}

/* The outermost folder above @path that holds only tests. */
static void
open_test_folder (Fence *self, const char *path)
{
  for (const char *end = strchr (path, '/'); end != NULL; end = strchr (end + 1, '/')) {
    g_autofree char *folder = g_strndup (path, end - path);
    g_autofree char *any_file = g_strconcat (folder, "/file", NULL);
    char *from_top = tdad_path_is_test_side (any_file) ? dup_from_top (self, folder) : NULL;

    if (from_top != NULL) {
      g_hash_table_add (self->open, from_top);
      return;
    }
  }
}

static void
open_for_test_writer (Fence *self, const TdadSnapshot *files)
{
  g_autoptr (GPtrArray) paths = tdad_text_set_list (files->versions);

  open_set (self, TDAD_SCOPE_GRANTED);
  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];

    if (tdad_path_is_test_side (path))
      open_test_folder (self, path);
    else if (tdad_path_lists_packages (path) && strchr (path, '/') == NULL)
      open_file (self, path);
  }
}

/* Test runs and installs write to packages, caches and build output. */
static void
open_ignored (Fence *self, const TdadSnapshot *files)
{
  static const char *const packages[] = { "node_modules", ".venv", "venv" };
  g_autoptr (GPtrArray) paths = tdad_git_list_ignored (self->top, NULL);
  g_autoptr (GPtrArray) manifests = tdad_text_set_list (files->versions);

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    if (!g_str_has_suffix (paths->pdata[i], "__pycache__"))
      g_hash_table_add (self->open, g_strdup (paths->pdata[i]));
  /* That list leaves out installed packages, which lie beside a manifest. */
  for (guint i = 0; i < manifests->len; i++) {
    for (guint j = 0; tdad_path_is_manifest (manifests->pdata[i]) && j < G_N_ELEMENTS (packages);
         j++) {
      g_autofree char *folder = tdad_path_dup_folder (manifests->pdata[i]);
      g_autofree char *path = g_build_filename (folder, packages[j], NULL);
      char *from_top = dup_from_top (self, path);

      if (from_top != NULL)
        g_hash_table_add (self->open, from_top);
    }
  }
}

/* A link cannot be a mount point. Its target is protected under the target's own path. */
static void
add_path (const Fence *self, const char *path, GPtrArray *list)
{
  g_autofree char *absolute = g_canonicalize_filename (path, self->top);
  g_autofree char *real = realpath (absolute, NULL);

  if (list->len < MAX_MOUNTS && g_strcmp0 (real, absolute) == 0)
    g_ptr_array_add (list, g_steal_pointer (&absolute));
}

static void
close_app_in (const Fence *self, const char *folder, GPtrArray *read_only)
{
  g_autoptr (GPtrArray) names = tdad_file_list (self->top, folder);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);
    gboolean is_writers = self->scope->access == TDAD_MAY_CHANGE_TESTS
                          && (tdad_path_is_test_side (path) || tdad_path_lists_packages (path));

    if (!is_writers && !g_str_equal (path, ".git") && !g_hash_table_contains (self->mixed, path)
        && tdad_path_look_up (self->open, path) == NULL && !tdad_path_is_junk (path))
      add_path (self, path, read_only);
  }
}

static void
fence_app (const TdadWorkspace *workspace, GPtrArray *read_only, GPtrArray *writable)
{
  const TdadRepository *repository = workspace->repository;
  g_autoptr (GHashTable) open = tdad_text_set_new ();
  g_autoptr (GHashTable) mixed = tdad_text_set_new ();
  Fence fence = { repository->has_git ? repository->top : workspace->home,
                  repository->has_git ? repository->prefix : "", workspace->record->step->scope,
                  open, mixed };

  g_hash_table_add (mixed, g_strdup (""));
  open_file (&fence, TDAD_FOLDER);
  open_set (&fence, TDAD_SCOPE_WRITABLE);
  open_ignored (&fence, workspace->record->step->before);
  if (fence.scope->access == TDAD_MAY_CHANGE_TESTS)
    open_for_test_writer (&fence, workspace->record->step->before);

  g_autoptr (GPtrArray) folders = tdad_text_set_list (mixed);
  for (guint i = 0; i < folders->len; i++) {
    if (tdad_path_look_up (open, folders->pdata[i]) != NULL)
      continue;
    add_path (&fence, folders->pdata[i], writable);
    close_app_in (&fence, folders->pdata[i], read_only);
  }

  g_autoptr (GPtrArray) opened = tdad_text_set_list (open);
  for (guint i = 0; i < opened->len; i++)
    if (tdad_file_is_folder (fence.top, opened->pdata[i]))
      add_path (&fence, opened->pdata[i], writable);
}

void
tdad_write_fence_find (const TdadWorkspace *workspace, GStrv *read_only, GStrv *writable)
{
  static const char *const steering[] = { TDAD_CONFIG_FILE, TDAD_FOLDER "/automation-state.json" };
  TdadStepAccess access = workspace->record->step->scope->access;
  GPtrArray *closed = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  GPtrArray *opened = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; i < G_N_ELEMENTS (steering); i++)
    add_path (&(Fence){ .top = workspace->home }, steering[i], closed);
  if (access != TDAD_MAY_CHANGE_APP && access != TDAD_MAY_CHANGE_APP_ONLY)
    fence_app (workspace, closed, opened);
  *read_only = (GStrv)g_ptr_array_free (closed, FALSE);
  *writable = (GStrv)g_ptr_array_free (opened, FALSE);
}

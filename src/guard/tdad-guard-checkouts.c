#include "guard/tdad-guard-checkouts.h"

#include "base/tdad-file.h"
#include "git/tdad-git-place.h"
#include "guard/tdad-conversation.h"
#include "guard/tdad-guard-install.h"
#include "guard/tdad-hook-place.h"
#include "stack/tdad-file-role.h"

static void
free_checkout (gpointer data)
{
  TdadGuardCheckout *self = data;

  g_free (self->root);
  g_ptr_array_unref (self->files);
  g_free (self);
}

static TdadGuardCheckout *
ensure_checkout (GPtrArray *checkouts, const char *root)
{
  for (guint i = 0; i < checkouts->len; i++)
    if (g_str_equal (((TdadGuardCheckout *)checkouts->pdata[i])->root, root))
      return checkouts->pdata[i];

  TdadGuardCheckout *self = g_new0 (TdadGuardCheckout, 1);
  self->root = g_strdup (root);
  self->files = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (checkouts, self);
  return self;
}

static gboolean
is_same_project (const char *root, const char *other_root)
{
  g_autoptr (TdadGitPlace) one = tdad_git_place_find (root, NULL);
  g_autoptr (TdadGitPlace) other = tdad_git_place_find (other_root, NULL);

  return one != NULL && other != NULL && g_str_equal (one->common_folder, other->common_folder)
         && g_str_equal (one->prefix, other->prefix);
}

/* Someone else's repository, be it beside the project or among its packages, is left alone. */
static gboolean
is_guarded (const TdadHookCall *call, const char *here, const char *root)
{
  const char *inner = tdad_path_is_within (root, here) ? root + strlen (here) + 1 : NULL;

  if (inner != NULL && tdad_path_is_within (inner, TDAD_STATE_FOLDER))
    return FALSE;
  return (inner != NULL && !tdad_path_is_foreign (inner))
         || tdad_guard_is_installed (root, call->dialect) || is_same_project (here, root);
}

static void
add_files (GPtrArray *checkouts, const TdadHookCall *call, const char *here, const char *home)
{
  g_autoptr (GPtrArray) files = tdad_hook_call_list_targets (call);

  for (guint i = 0; i < files->len; i++) {
    const char *file = files->pdata[i];
    g_autofree char *holder = tdad_guard_find_root (file);
    gboolean is_held = !g_str_equal (holder, file) && !g_str_equal (holder, here)
                       && (g_str_equal (holder, home) || is_guarded (call, here, holder));
    const char *root = is_held ? holder : here;
    char *path = tdad_hook_target_dup_from (root, file);

    if (path != NULL)
      g_ptr_array_add (ensure_checkout (checkouts, root)->files, path);
  }
}

/* Records @other in the conversation at @root, so that a stop in @root also checks @other. */
static void
remember (const TdadHookCall *call, const char *root, const char *other)
{
  g_autoptr (TdadConversation) conversation
      = g_str_equal (root, other)
            ? NULL
            : tdad_conversation_edit (root, call->dialect, call->conversation, NULL);

  if (conversation == NULL
      || g_ptr_array_find_with_equal_func (conversation->checkouts, other, g_str_equal, NULL))
    return;
  g_ptr_array_add (conversation->checkouts, g_strdup (other));
  tdad_conversation_save (conversation, NULL);
}

static void
add_remembered (GPtrArray *checkouts, const TdadHookCall *call, const char *root)
{
  g_autoptr (TdadConversation) conversation
      = tdad_conversation_read (root, call->dialect, call->conversation);

  /* A worktree may have been removed since. */
  for (guint i = 0; i < conversation->checkouts->len; i++)
    if (tdad_file_exists (conversation->checkouts->pdata[i], TDAD_GUARD_FOLDER))
      ensure_checkout (checkouts, conversation->checkouts->pdata[i]);
}

GPtrArray *
tdad_guard_list_checkouts (const TdadHookCall *call)
{
  GPtrArray *checkouts = g_ptr_array_new_with_free_func (free_checkout);
  g_autofree char *home = tdad_hook_call_find_home (call);
  g_autofree char *here = tdad_hook_call_find_root (call, home);

  ensure_checkout (checkouts, here);
  if (call->files->len == 0 && call->command == NULL) {
    if (tdad_file_exists (home, TDAD_GUARD_FOLDER))
      ensure_checkout (checkouts, home);
    for (guint i = 0; i < checkouts->len; i++)
      add_remembered (checkouts, call, ((TdadGuardCheckout *)checkouts->pdata[i])->root);
    return checkouts;
  }
  add_files (checkouts, call, here, home);
  for (guint i = 0; i < checkouts->len; i++) {
    const char *root = ((TdadGuardCheckout *)checkouts->pdata[i])->root;

    remember (call, home, root);
    remember (call, root, home);
  }
  return checkouts;
}

#include "workspace/tdad-plan-draft.h"

#include "git/tdad-checkout.h"

struct TdadPlanDraft {
  char *home;
  GMutex lock;
  char *snapshot;      /* the draft on top of the checkout's HEAD, or NULL */
  GHashTable *made;    /* parent → its draft of that snapshot */
  GHashTable *beneath; /* every draft so far → its parent */
};

TdadPlanDraft *
tdad_plan_draft_new (const char *home)
{
  TdadPlanDraft *self = g_new0 (TdadPlanDraft, 1);

  self->home = g_strdup (home);
  self->made = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->beneath = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_mutex_init (&self->lock);
  return self;
}

void
tdad_plan_draft_free (TdadPlanDraft *self)
{
  g_free (self->home);
  g_free (self->snapshot);
  g_hash_table_unref (self->made);
  g_hash_table_unref (self->beneath);
  g_mutex_clear (&self->lock);
  g_free (self);
}

gboolean
tdad_plan_draft_take (TdadPlanDraft *self, GPtrArray *paths, GError **error)
{
  gboolean has_any = paths != NULL && paths->len > 0;
  char *snapshot = has_any ? tdad_checkout_draft_commit (self->home, paths, error) : NULL;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (has_any && snapshot == NULL)
    return FALSE;
  if (g_strcmp0 (snapshot, self->snapshot) != 0)
    g_hash_table_remove_all (self->made);
  g_free (self->snapshot);
  self->snapshot = snapshot;
  return TRUE;
}

/* Needs the lock. */
static char *
apply (TdadPlanDraft *self, const char *parent, const TdadDraftChange *change, GError **error)
{
  char *draft = tdad_draft_apply (self->home, parent, change, error);

  if (draft != NULL && !g_str_equal (draft, parent))
    g_hash_table_insert (self->beneath, g_strdup (draft), g_strdup (parent));
  return draft;
}

char *
tdad_plan_draft_put_part_on (TdadPlanDraft *self, const char *parent, const TdadDraftChange *part,
                             GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  TdadDraftChange change = *part;

  if (self->snapshot != NULL)
    change.to = self->snapshot;
  return apply (self, parent, &change, error);
}

char *
tdad_plan_draft_put_on (TdadPlanDraft *self, const char *parent, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->snapshot == NULL)
    return g_strdup (parent);

  const char *known = g_hash_table_lookup (self->made, parent);
  if (known != NULL)
    return g_strdup (known);

  g_autofree char *head = g_strconcat (self->snapshot, "^", NULL);
  char *draft
      = apply (self, parent, &(TdadDraftChange){ .from = head, .to = self->snapshot }, error);
  if (draft != NULL)
    g_hash_table_insert (self->made, g_strdup (parent), g_strdup (draft));
  return draft;
}

char *
tdad_plan_draft_dup_beneath (TdadPlanDraft *self, const char *commit)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const char *parent = g_hash_table_lookup (self->beneath, commit);

  return g_strdup (parent != NULL ? parent : commit);
}

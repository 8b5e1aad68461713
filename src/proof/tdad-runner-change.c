#include "proof/tdad-runner-change.h"

#include "base/tdad-file.h"
#include "proof/tdad-seal-book.h"
#include "stack/tdad-file-role.h"

/* The seal book's entry for the configuration that this checkout first ran under. No feature's key
 * starts with a slash. */
#define FIRST_SEEN_KEY "/runner"

struct TdadRunnerChange {
  const char *home;
  const TdadProject *project;
  TdadRunnerConfig *now;

  gboolean has_searched;
  TdadSeal *approved;       /* the seal with the latest approval, or NULL */
  const TdadNode *approver; /* its feature */
  TdadSeal *first_seen;     /* NULL until it is needed, or if there is none */
};

TdadRunnerChange *
tdad_runner_change_new (const char *home, const TdadProject *project)
{
  TdadRunnerChange *self = g_new0 (TdadRunnerChange, 1);

  self->home = home;
  self->project = project;
  self->now = tdad_runner_config_read (project, NULL);
  return self;
}

void
tdad_runner_change_free (TdadRunnerChange *self)
{
  tdad_runner_config_free (self->now);
  g_clear_pointer (&self->approved, tdad_seal_free);
  g_clear_pointer (&self->first_seen, tdad_seal_free);
  g_free (self);
}

gboolean
tdad_runner_change_concerns (const TdadRecord *record)
{
  return record->state == TDAD_STATE_REVIEW || !record->is_proven;
}

static guint
get_approval (const TdadSeal *seal)
{
  return seal != NULL && seal->runner != NULL ? seal->runner->approval : 0;
}

static gboolean
is_current (const TdadRunnerChange *self, const TdadSeal *seal)
{
  g_autoptr (GPtrArray) changed
      = seal->runner != NULL ? tdad_runner_config_compare (seal->runner, self->now) : NULL;

  return changed != NULL && changed->len == 0;
}

/* This reads every seal, so it waits until a feature's own seal does not settle the matter. Two
 * branches may each have made an approval with the same number. */
static const TdadSeal *
find_approved (TdadRunnerChange *self)
{
  GPtrArray *nodes = self->project->graph->nodes;

  for (guint i = 0; !self->has_searched && i < nodes->len; i++) {
    const TdadNode *node = nodes->pdata[i];
    g_autoptr (TdadSeal) seal = NULL;

    if (node->kind == TDAD_NODE_FEATURE)
      seal = self->home != NULL ? tdad_seal_book_find (self->home, self->project, node, NULL)
                                : tdad_proof_read (self->project->root, node, NULL);
    if (get_approval (seal) > 0
        && get_approval (seal) + is_current (self, seal) > get_approval (self->approved)) {
      g_clear_pointer (&self->approved, tdad_seal_free);
      self->approved = g_steal_pointer (&seal);
      self->approver = node;
    }
  }
  self->has_searched = TRUE;
  return self->approved;
}

static const TdadSeal *
find_first_seen (TdadRunnerChange *self)
{
  if (self->first_seen == NULL && self->home != NULL)
    self->first_seen = tdad_seal_book_read (self->home, FIRST_SEEN_KEY);
  return self->first_seen;
}

static const TdadSeal *
find_baseline (TdadRunnerChange *self, const TdadSeal *seal)
{
  if (is_current (self, seal))
    return seal;
  if (find_approved (self) != NULL)
    return self->approved;
  return seal->runner == NULL && find_first_seen (self) != NULL ? self->first_seen : seal;
}

gboolean
tdad_runner_change_ensure_baseline (TdadRunnerChange *self, const TdadSeal *seal, GError **error)
{
  if (find_baseline (self, seal)->runner != NULL)
    return TRUE;
  self->first_seen = tdad_seal_copy (seal);
  self->first_seen->runner = tdad_runner_config_copy (self->now);
  return tdad_seal_book_enter (self->home, self->project->root, FIRST_SEEN_KEY, self->first_seen,
                               error);
}

GPtrArray *
tdad_runner_change_list (TdadRunnerChange *self, const TdadSeal *seal)
{
  const TdadSeal *baseline = find_baseline (self, seal);

  /* Without a baseline, as for an old proof file in a fresh clone, nothing has changed. */
  return tdad_runner_config_compare (baseline->runner != NULL ? baseline->runner : self->now,
                                     self->now);
}

void
tdad_runner_change_record (TdadRunnerChange *self, TdadSeal *seal, gboolean is_approved)
{
  if (!is_approved && is_current (self, seal))
    return;
  tdad_runner_config_free (seal->runner);
  seal->runner = tdad_runner_config_copy (self->now);
  if (is_approved)
    seal->runner->approval = get_approval (find_approved (self)) + 1;
}

static GBytes *
dup_part (const TdadRunnerConfig *config, const char *path)
{
  const char *part = tdad_runner_config_get_part (config, path);

  return part != NULL ? g_bytes_new_take (g_strconcat (part, "\n", NULL), strlen (part) + 1) : NULL;
}

gboolean
tdad_runner_change_read (TdadRunnerChange *self, const TdadNode *feature, const TdadSeal *seal,
                         const char *path, GBytes **before, GBytes **after, GError **error)
{
  const TdadSeal *baseline = find_baseline (self, seal);
  gboolean was_whole = tdad_runner_config_get_hash (baseline->runner, path) != NULL;

  *after = was_whole || tdad_runner_config_get_hash (self->now, path) != NULL
               ? tdad_file_read (self->project->root, path, NULL)
               : dup_part (self->now, path);
  *before = was_whole
                ? tdad_seal_book_read_file (self->home,
                                            baseline == self->approved ? self->approver : feature,
                                            baseline, path, error)
                : dup_part (baseline->runner, path);
  return !was_whole || *before != NULL;
}

gboolean
tdad_runner_change_can_restore (TdadRunnerChange *self, const TdadSeal *seal, const char *path)
{
  return tdad_runner_config_get_hash (find_baseline (self, seal)->runner, path) != NULL
         || (tdad_runner_config_get_hash (self->now, path) != NULL
             && tdad_path_is_runner_config (path));
}

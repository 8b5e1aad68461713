#pragma once
#include <gio/gio.h>

/* Pull requests on GitHub or GitLab, through the user's own `gh` or `glab`, so that TDAD holds no
 * token. All calls block, and one thread uses a forge at a time. An error says what the user can do
 * about it. What differs between forges is in tdad-forge-kind.h. */
typedef struct TdadForge TdadForge;

typedef enum {
  TDAD_FORGE_OPEN,
  TDAD_FORGE_MERGED,
  TDAD_FORGE_CLOSED,
} TdadForgeState;

typedef struct {
  guint number;
  char *url;
  TdadForgeState state;
  char *head;      /* its last commit */
  char *base;      /* the name of the branch that it is for */
  char *merged_in; /* a commit, or NULL */
  gint64 pipeline; /* its latest run of CI, on a forge that numbers those; else 0 */
  gboolean has_conflicts;
  gint64 closed_at; /* or merged, in seconds since 1970; 0 if that is not known */
} TdadForgePull;

void tdad_forge_pull_free (TdadForgePull *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadForgePull, tdad_forge_pull_free)

typedef struct {
  const char *branch; /* names, without `refs/heads/` */
  const char *base;
  const char *title;
  const char *description; /* Markdown */
} TdadForgeProposal;

/* A review comment, or a CI job that has failed. All of its text is from outside. */
typedef struct {
  char *id; /* unique within the pull request */
  gboolean is_ci;
  char *source; /* the author, or the job's name */
  char *place;  /* `file:line`, or NULL */
  char *text;
} TdadFeedback;

GPtrArray *tdad_feedback_list_new (void);

/* For the repository at @url. @kind is `github`, `gitlab`, or NULL to go by the host. It uses no
 * network, and fails only if the forge's program is not installed. */
TdadForge *tdad_forge_new (const char *root, const char *url, const char *kind, GError **error);
void tdad_forge_free (TdadForge *self);

/* Fails if the forge cannot be reached, or the user is not logged in. */
gboolean tdad_forge_check (TdadForge *self, GCancellable *cancel, GError **error);

/* Updates the pull request @number. With 0 it opens one, unless the branch has one open already. */
TdadForgePull *tdad_forge_propose (TdadForge *self, guint number, const TdadForgeProposal *proposal,
                                   GCancellable *cancel, GError **error);

TdadForgePull *tdad_forge_read_pull (TdadForge *self, guint number, GCancellable *cancel,
                                     GError **error);

/* The TdadFeedback whose ids are not among @seen: failed CI jobs, and comments of people who may
 * write to the repository. If the login may not read CI's results, the rest is returned, and
 * @refusal is set unless it is set already. */
GPtrArray *tdad_forge_list_feedback (TdadForge *self, const TdadForgePull *pull,
                                     const char *const *seen, GCancellable *cancel,
                                     GError **refusal, GError **error);

#pragma once
#include <glib.h>

/* What the history's steps add up to, for each feature and for the last run of Auto-Pilot. All
 * calls block. Times are milliseconds since 1970. */

typedef struct {
  guint n_steps;  /* by agents */
  double seconds; /* of its agents and its tests, without the waits between them */
  double cost_usd;
  gint64 ended_at;   /* its last step */
  char *log_file;    /* of its last agent, or NULL */
  char *put_back;    /* the protected files that TDAD restored, as text; or NULL */
  GHashTable *files; /* a set: the other files that its agents changed */
} TdadWork;

typedef enum {
  TDAD_WORK_OF_CHANGE,   /* the one that waits, or else the one that landed last */
  TDAD_WORK_OF_LAST_RUN, /* and of single steps since; steps on the whole project have the key "" */
} TdadWorkScope;

/* Feature key → TdadWork, for those of @features, which are TdadNodes, that have any steps. */
GHashTable *tdad_history_read_work (const char *home, GPtrArray *features, TdadWorkScope scope,
                                    GError **error);

typedef struct {
  gint64 began_at;
  gint64 ended_at; /* its last step, or its last landing */
  guint n_landed;
  double cost_usd;
  gboolean has_ended; /* it ended normally, or another run has begun since */
} TdadLastRun;

/* The last run that did any step, which may be going on. Returns FALSE if there is none. */
gboolean tdad_history_read_last_run (const char *home, TdadLastRun *run);

/* How the last run ended, in whatever form the engine has. It replaces the one before. */
void tdad_history_keep_summary (const char *home, const char *text);

/* NULL if there is none, or another run has begun since. Sets @at to when it was kept. */
char *tdad_history_read_summary (const char *home, gint64 *at);

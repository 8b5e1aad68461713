#pragma once
#include "forge/tdad-forge-api.h"

/* Describes one kind of forge, such as GitHub. Each kind is a file in kinds/, and a row of the list
 * in tdad-forge.c. A kind's functions only translate between the forge's JSON and these types. */

/* The strings of these three are borrowed from the JSON that they were read from. */
typedef struct {
  guint number;
  const char *url;
  gboolean is_open;
  gboolean is_merged;
  const char *head;
  const char *base;
  const char *merged_in;
  const char *closed_at; /* or merged; only where a merge can close another pull request */
  gint64 pipeline;       /* where the forge does not find CI runs by the head; else 0 */
  gboolean has_conflicts;
} TdadPullFields;

typedef struct {
  const char *author;
  gint64 author_id;
  const char *text;
  const char *file; /* or NULL */
  guint line;       /* or 0 */
} TdadCommentFields;

/* One of the forge's lists of feedback on a pull request, such as its reviews or its CI jobs. */
typedef struct {
  const char *name; /* sets its ids apart from those of other lists */
  JsonArray *(*list) (const TdadForgeApi *api, const TdadPullFields *pull, GError **error);

  /* A list has one of these. The first returns whether a person asks for something there. The
   * second returns the output of a job that has failed, else NULL. */
  gboolean (*read_comment) (JsonObject *item, TdadCommentFields *comment);
  char *(*read_failure) (const TdadForgeApi *api, JsonObject *item, const char **job);
} TdadFeedbackList;

typedef struct {
  const char *id;
  const char *program;
  const char *host_mark; /* is in the name of a host that has this forge */

  /* The repository's endpoint. With NULL, the program's placeholder for the current one. */
  char *(*dup_endpoint) (const char *path);

  const char *pulls;         /* the endpoint below that */
  const char *update_method; /* of HTTP */
  struct {
    const char *branch, *base, *title, *description;
  } members; /* of a request to open or update one */

  /* The open pull requests from @branch of the repository itself. */
  JsonArray *(*list_open) (const TdadForgeApi *api, const char *branch, GError **error);
  void (*read_pull) (JsonObject *json, TdadPullFields *pull);

  /* Fails with G_IO_ERROR_NOT_FOUND for a stranger. */
  gboolean (*may_write) (const TdadForgeApi *api, const TdadCommentFields *comment, GError **error);
  const TdadFeedbackList *feedback; /* ends with an empty one */
} TdadForgeKind;

extern const TdadForgeKind tdad_forge_github;
extern const TdadForgeKind tdad_forge_gitlab;

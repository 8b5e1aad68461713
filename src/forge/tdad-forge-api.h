#pragma once
#include <json-glib/json-glib.h>

/* Calls to a forge's REST API, by `gh api` or `glab api`. They run on the host, outside any
 * sandbox, and end after a minute. All calls block. */
typedef struct {
  const char *program;
  char *root;
  char *host;       /* NULL leaves it to the program */
  char *repository; /* the start of its endpoints, such as `repos/acme/shop` */
  GCancellable *cancel;
} TdadForgeApi;

/* Each fails with G_IO_ERROR_NOT_FOUND if the forge answers 404. @format gives what follows the
 * repository's endpoint. */

JsonObject *tdad_forge_api_get (const TdadForgeApi *self, GError **error, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

JsonObject *tdad_forge_api_send (const TdadForgeApi *self, const char *method, JsonObject *body,
                                 GError **error, const char *format, ...) G_GNUC_PRINTF (5, 6);

/* The objects on all pages of a list. @member holds the list, or is NULL if the answer is one. */
JsonArray *tdad_forge_api_list (const TdadForgeApi *self, const char *member, GError **error,
                                const char *format, ...) G_GNUC_PRINTF (4, 5);

/* A log as plain text, or NULL if it cannot be had. */
char *tdad_forge_api_read_log (const TdadForgeApi *self, const char *format, ...)
    G_GNUC_PRINTF (2, 3);

#pragma once
#include "base/tdad-path.h"
#include <gio/gio.h>

/* Reads and writes files without leaving a folder. Name a file by that folder, @root, and a @path
 * below it. @root must be absolute, and contain no symbolic links. A call fails if a link takes
 * @path outside @root. Error messages name @path. All calls block. */

#define TDAD_FILE_LIMIT_MB 32
#define TDAD_RESOURCE_PREFIX "/app/tdad"

/* A write first goes to a temporary file with this prefix. A kill can leave that file behind. */
#define TDAD_DRAFT_PREFIX ".tdad-draft-"

gboolean tdad_file_exists (const char *root, const char *path);

/* FALSE for a symbolic link to a folder. */
gboolean tdad_file_is_folder (const char *root, const char *path);

/* The nearest folder from @start upwards that has @path, or NULL. */
char *tdad_file_find_upwards (const char *start, const char *path);

/* When the file itself last changed in any way, in microseconds since 1970; 0 if it is missing. */
gint64 tdad_file_get_change_time (const char *root, const char *path);

/* Orders a GPtrArray of paths by that time, for g_ptr_array_sort_with_data(). */
int tdad_file_compare_newest_first (gconstpointer a, gconstpointer b, gpointer root);

/* Fails if a symbolic link takes @path, which need not exist, outside @root. */
gboolean tdad_file_check_inside (const char *root, const char *path, GError **error);

/* The same check. Returns where @path really is, relative to @root. @path may be absolute. */
char *tdad_file_resolve (const char *root, const char *path, GError **error);

/* Where the absolute @path leads. Unlike realpath(), it follows a link to a file that does not
 * exist yet, as a write does. @on_link, which may be NULL, is called for each link on the way. */
typedef void (*TdadLinkFunc) (const char *link, const char *target, gpointer data);
char *tdad_file_follow_links (const char *path, TdadLinkFunc on_link, gpointer data);

/* A missing file fails with G_FILE_ERROR_NOENT. Files past the limit are refused unread. */
GBytes *tdad_file_read (const char *root, const char *path, GError **error);

/* The file as UTF-8 text, without a byte order mark. Line endings are left alone. */
char *tdad_file_read_text (const char *root, const char *path, GError **error);

/* The same, but a missing file is no failure, and gives NULL. */
gboolean tdad_file_read_optional (const char *root, const char *path, char **text, GError **error);

gboolean tdad_file_is_missing (const GError *error);

/* Atomic. Makes the folders above it, and leaves a file that already has this content alone. */
gboolean tdad_file_write (const char *root, const char *path, GBytes *content, GError **error);
gboolean tdad_file_write_text (const char *root, const char *path, const char *text,
                               GError **error);

/* Copies a file with its mode and time, unless @to exists. Both paths are absolute. */
gboolean tdad_file_copy (const char *from, const char *to);

gboolean tdad_file_make_folder (const char *root, const char *path, GError **error);

/* The names in a folder, sorted. Empty if it cannot be read. */
GPtrArray *tdad_file_list (const char *root, const char *path);

/* For our own scratch files only. Follows no links. */
void tdad_file_remove_tree (const char *root, const char *path);

/* A file built into the program, by its path in the source tree. Never freed. */
const char *tdad_resource_get_text (const char *path);

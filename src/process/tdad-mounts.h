#pragma once
#include <glib.h>

/* Describes what a sandbox sees of the file system, and turns that into arguments for
 * bubblewrap. A path that no mount covers is hidden. The mount of the nearest folder above a
 * path applies, and a later mount of a path replaces an earlier one. Paths are absolute. */
typedef struct TdadMounts TdadMounts;

typedef enum {
  TDAD_MOUNT_HIDE,
  TDAD_MOUNT_READ,
  TDAD_MOUNT_WRITE,
  TDAD_MOUNT_EMPTY,     /* a folder in memory, which goes with the sandbox */
  TDAD_MOUNT_THROWAWAY, /* the host's folder, but what is written goes with the sandbox */
  TDAD_MOUNT_LAYERED,   /* the same, but what is written stays in the mount's source */
  TDAD_MOUNT_LINK,      /* a symbolic link to the mount's source */
} TdadMountKind;

TdadMounts *tdad_mounts_new (void);
TdadMounts *tdad_mounts_copy (const TdadMounts *self);
void tdad_mounts_free (TdadMounts *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadMounts, tdad_mounts_free)

/* Pure. To read or write, @source is what appears at @path, or NULL for the host's own file. A
 * source that turns out to be missing is left out. */
void tdad_mounts_set (TdadMounts *self, TdadMountKind kind, const char *path, const char *source);

/* Follows the host's symbolic links in @path, and gives the sandbox the same ones. Returns where
 * they lead, which need not exist. */
char *tdad_mounts_follow (TdadMounts *self, const char *path);

/* Mounts the host's own file or folder, if @path leads to one. */
void tdad_mounts_add (TdadMounts *self, TdadMountKind kind, const char *path);

/* The same for reading, unless it can be seen already or has been hidden on purpose. */
void tdad_mounts_reveal (TdadMounts *self, const char *path);

/* Pure. What the sandbox can do with the host's file at @path: HIDE, READ, WRITE or THROWAWAY. */
TdadMountKind tdad_mounts_get_access (const TdadMounts *self, const char *path);

/* Pure. Whether something is mounted at @path or below it, so that it exists in the sandbox. */
gboolean tdad_mounts_lead_through (const TdadMounts *self, const char *path);

/* Pure. The host's paths that are mounted with @access, sorted. */
GPtrArray *tdad_mounts_list (const TdadMounts *self, TdadMountKind access);

/* Pure. Adds bubblewrap's arguments. */
void tdad_mounts_add_arguments (const TdadMounts *self, GStrvBuilder *argv);

/* The subfolders of a layered mount's source, which must exist. */
#define TDAD_LAYER_FILES "upper"
#define TDAD_LAYER_WORK "work"

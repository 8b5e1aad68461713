#pragma once
#include <glib.h>

#define TDAD_STAMP_SECOND ((gint64)1000 * 1000 * 1000)

/* A stamp is what lstat() says of a file. It includes the inode's change time, which no program can
 * set back, so a file that has the same stamp as earlier has not changed. The one exception is a
 * second change within a tick of the file system's clock; see tdad_stamp_is_older(). */
typedef struct {
  guint64 inode;
  gint64 size;
  gint64 changed; /* both in nanoseconds since 1970 */
  gint64 modified;
  guint32 mode; /* 0, like all the rest, if there is no such file */
} TdadStamp;

/* @path is relative to the open @folder, or absolute with AT_FDCWD. */
TdadStamp tdad_stamp_take_at (int folder, const char *path);
TdadStamp tdad_stamp_take (const char *file);

gboolean tdad_stamp_equal (const TdadStamp *one, const TdadStamp *other);

/* The current time, by the coarse clock that the kernel uses for files. */
gint64 tdad_stamp_get_time (void);

/* Whether the stamp is old enough that any change at @time or later is sure to alter it. */
gboolean tdad_stamp_is_older (const TdadStamp *self, gint64 time);

/* The files on which a cached answer depends. Add each file before reading it, and use the answer
 * only while tdad_stamp_set_holds(). */
typedef struct TdadStampSet TdadStampSet;

/* Make the set before working out the answer. */
TdadStampSet *tdad_stamp_set_new (void);
void tdad_stamp_set_free (TdadStampSet *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadStampSet, tdad_stamp_set_free)

/* The file need not exist, and if it is a link, its target counts too. Returns whether it is new to
 * the set. */
gboolean tdad_stamp_set_add (TdadStampSet *self, const char *folder, const char *path);

/* Whether it is certain that none of the files has changed since the set was made. */
gboolean tdad_stamp_set_holds (const TdadStampSet *self);

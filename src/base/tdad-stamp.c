#include "base/tdad-stamp.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>

/* A time that is a multiple of this comes from a file system with a coarse clock, such as FAT. */
#define ROUND_TIME (TDAD_STAMP_SECOND / 100)
#define COARSEST_TICK (2 * TDAD_STAMP_SECOND)

struct TdadStampSet {
  gint64 made_at;
  GHashTable *stamps; /* absolute path → TdadStamp */
};

static gint64
to_nanoseconds (struct timespec time)
{
  /* A file's times can be set to anything. */
  return CLAMP (time.tv_sec, -(G_MAXINT64 / TDAD_STAMP_SECOND) + 1,
                G_MAXINT64 / TDAD_STAMP_SECOND - 1)
             * TDAD_STAMP_SECOND
         + time.tv_nsec;
}

TdadStamp
tdad_stamp_take_at (int folder, const char *path)
{
  struct stat info;

  if (fstatat (folder, path, &info, AT_SYMLINK_NOFOLLOW) != 0)
    return (TdadStamp){ 0 };
  return (TdadStamp){ info.st_ino, info.st_size, to_nanoseconds (info.st_ctim),
                      to_nanoseconds (info.st_mtim), info.st_mode };
}

TdadStamp
tdad_stamp_take (const char *file)
{
  return tdad_stamp_take_at (AT_FDCWD, file);
}

gboolean
tdad_stamp_equal (const TdadStamp *one, const TdadStamp *other)
{
  return one->inode == other->inode && one->size == other->size && one->changed == other->changed
         && one->modified == other->modified && one->mode == other->mode;
}

gint64
tdad_stamp_get_time (void)
{
  struct timespec now;

  clock_gettime (CLOCK_REALTIME_COARSE, &now);
  return to_nanoseconds (now);
}

gboolean
tdad_stamp_is_older (const TdadStamp *self, gint64 time)
{
  return self->mode == 0
         || self->changed < time - (self->changed % ROUND_TIME == 0 ? COARSEST_TICK : 0);
}

TdadStampSet *
tdad_stamp_set_new (void)
{
  TdadStampSet *self = g_new (TdadStampSet, 1);

  *self = (TdadStampSet){ tdad_stamp_get_time (),
                          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
  return self;
}

void
tdad_stamp_set_free (TdadStampSet *self)
{
  g_hash_table_unref (self->stamps);
  g_free (self);
}

gboolean
tdad_stamp_set_add (TdadStampSet *self, const char *folder, const char *path)
{
  g_autofree char *file = g_build_filename (folder, path, NULL);

  if (g_hash_table_contains (self->stamps, file))
    return FALSE;

  TdadStamp stamp = tdad_stamp_take (file);
  g_autofree char *target = S_ISLNK (stamp.mode) ? realpath (file, NULL) : NULL;
  g_hash_table_insert (self->stamps, g_steal_pointer (&file), g_memdup2 (&stamp, sizeof stamp));
  if (target != NULL)
    tdad_stamp_set_add (self, target, NULL);
  return TRUE;
}

gboolean
tdad_stamp_set_holds (const TdadStampSet *self)
{
  GHashTableIter iter;
  gpointer file = NULL;
  gpointer earlier = NULL;

  for (g_hash_table_iter_init (&iter, self->stamps);
       g_hash_table_iter_next (&iter, &file, &earlier);) {
    TdadStamp now = tdad_stamp_take (file);

    if (!tdad_stamp_equal (earlier, &now) || !tdad_stamp_is_older (&now, self->made_at))
      return FALSE;
  }
  return TRUE;
}

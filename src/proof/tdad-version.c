#include "proof/tdad-version.h"

#include <glib/gstdio.h>

#define CHUNK_SIZE 65536
/* A file may change again within one tick of its file system's clock, and look the same. */
#define SETTLED_SECONDS 2

typedef struct {
  GChecksum *raw;
  GChecksum *with_lf; /* NULL for as long as it would be the same */
  gboolean holds_cr;  /* one is held back, until the next byte shows whether it ends a line */
} Hasher;

typedef struct {
  ino_t inode;
  off_t size;
  struct timespec changed;
  char version[];
} Remembered;

static GMutex memory_lock;
static GHashTable *memory; /* absolute path → Remembered */

static void
feed (Hasher *self, const guchar *bytes, gsize length)
{
  if (self->with_lf == NULL && memchr (bytes, '\r', length) != NULL)
    self->with_lf = g_checksum_copy (self->raw);
  g_checksum_update (self->raw, bytes, length);
  for (gsize start = 0; self->with_lf != NULL && start < length;) {
    const guchar *cr = memchr (bytes + start, '\r', length - start);
    gsize end = cr != NULL ? (gsize)(cr - bytes) : length;

    if (self->holds_cr && bytes[start] != '\n')
      g_checksum_update (self->with_lf, (const guchar *)"\r", 1);
    g_checksum_update (self->with_lf, bytes + start, end - start);
    self->holds_cr = cr != NULL;
    start = end + 1;
  }
}

static char *
finish (Hasher *self, gboolean is_program)
{
  g_autoptr (GChecksum) raw = self->raw;
  g_autoptr (GChecksum) with_lf = self->with_lf;

  if (self->holds_cr)
    g_checksum_update (with_lf, (const guchar *)"\r", 1);

  const char *raw_hash = g_checksum_get_string (raw);
  const char *hash = with_lf != NULL ? g_checksum_get_string (with_lf) : raw_hash;
  gboolean differs = !g_str_equal (hash, raw_hash);
  return g_strconcat (hash, differs ? "-" : "", differs ? raw_hash : "", is_program ? "+x" : "",
                      NULL);
}

char *
tdad_version_of_bytes (GBytes *content)
{
  Hasher hasher = { .raw = g_checksum_new (G_CHECKSUM_SHA256) };

  if (g_bytes_get_size (content) > 0)
    feed (&hasher, g_bytes_get_data (content, NULL), g_bytes_get_size (content));
  return finish (&hasher, FALSE);
}

static char *
read_version (const char *file, const GStatBuf *info)
{
  FILE *stream = g_fopen (file, "rbe");
  guchar chunk[CHUNK_SIZE];

  if (stream == NULL)
    return g_strdup ("unreadable");

  Hasher hasher = { .raw = g_checksum_new (G_CHECKSUM_SHA256) };
  while (!feof (stream) && !ferror (stream))
    feed (&hasher, chunk, fread (chunk, 1, sizeof chunk, stream));
  fclose (stream);
  return finish (&hasher, (info->st_mode & S_IXUSR) != 0);
}

/* By the inode's change time, which no program can set back. */
static char *
recall (const char *file, const GStatBuf *info)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&memory_lock);
  const Remembered *old = memory != NULL ? g_hash_table_lookup (memory, file) : NULL;

  if (old == NULL || old->inode != info->st_ino || old->size != info->st_size
      || old->changed.tv_sec != info->st_ctim.tv_sec
      || old->changed.tv_nsec != info->st_ctim.tv_nsec)
    return NULL;
  return g_strdup (old->version);
}

static void
remember (const char *file, const GStatBuf *info, const char *version)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&memory_lock);
  Remembered *entry = g_malloc (sizeof (Remembered) + strlen (version) + 1);

  entry->inode = info->st_ino;
  entry->size = info->st_size;
  entry->changed = info->st_ctim;
  g_stpcpy (entry->version, version);
  if (memory == NULL)
    memory = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_hash_table_insert (memory, g_strdup (file), entry);
}

char *
tdad_version_of_file (const char *file)
{
  gint64 now = g_get_real_time () / G_USEC_PER_SEC;
  GStatBuf info;

  if (g_lstat (file, &info) != 0)
    return g_strdup (TDAD_VERSION_ABSENT);
  if (S_ISDIR (info.st_mode))
    return NULL;
  if (S_ISLNK (info.st_mode)) {
    g_autofree char *target = g_file_read_link (file, NULL);
    return g_strconcat (TDAD_VERSION_LINK, target, NULL);
  }
  if (!S_ISREG (info.st_mode))
    return g_strdup (TDAD_VERSION_ABSENT);

  char *version = recall (file, &info);
  if (version == NULL) {
    version = read_version (file, &info);
    if (now - info.st_ctime > SETTLED_SECONDS)
      remember (file, &info, version);
  }
  return version;
}

char *
tdad_version_of_path (const char *root, const char *path)
{
  g_autofree char *file = g_build_filename (root, path, NULL);

  return tdad_version_of_file (file);
}

gboolean
tdad_version_is_plain_file (const char *version)
{
  return strspn (version, "0123456789abcdef") == TDAD_HASH_LENGTH;
}

char *
tdad_version_dup_content (const char *version)
{
  return tdad_version_is_plain_file (version) ? g_strndup (version, TDAD_HASH_LENGTH)
                                              : g_strdup (version);
}

char *
tdad_version_dup_raw (const char *version)
{
  return g_strndup (version[TDAD_HASH_LENGTH] == '-' ? version + TDAD_HASH_LENGTH + 1 : version,
                    TDAD_HASH_LENGTH);
}

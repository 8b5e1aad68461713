#include "proof/tdad-version.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define CHUNK_SIZE 65536

/* A file is stamped when a write begins, and a long write may still be going on. */
#define SETTLING_TIME (2 * TDAD_STAMP_SECOND)

#define PROGRAM "+x"

typedef struct {
  GChecksum *raw;
  GChecksum *with_lf; /* NULL for as long as it would be the same */
  gboolean holds_cr;  /* one is held back, until the next byte shows whether it ends a line */
} Hasher;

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
finish (Hasher *self)
{
  g_autoptr (GChecksum) raw = self->raw;
  g_autoptr (GChecksum) with_lf = self->with_lf;

  if (self->holds_cr)
    g_checksum_update (with_lf, (const guchar *)"\r", 1);

  const char *raw_hash = g_checksum_get_string (raw);
  const char *hash = with_lf != NULL ? g_checksum_get_string (with_lf) : raw_hash;
  gboolean differs = !g_str_equal (hash, raw_hash);
  return g_strconcat (hash, differs ? "-" : "", differs ? raw_hash : "", NULL);
}

char *
tdad_version_of_bytes (GBytes *content)
{
  Hasher hasher = { .raw = g_checksum_new (G_CHECKSUM_SHA256) };

  if (g_bytes_get_size (content) > 0)
    feed (&hasher, g_bytes_get_data (content, NULL), g_bytes_get_size (content));
  return finish (&hasher);
}

/* Also feeds @other, unless that is NULL. Returns NULL if the file cannot be read. */
static char *
read_content (const char *file, GChecksum *other)
{
  int descriptor = open (file, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  guchar chunk[CHUNK_SIZE];
  gssize length = 0;

  if (descriptor < 0)
    return NULL;

  Hasher hasher = { .raw = g_checksum_new (G_CHECKSUM_SHA256) };
  while ((length = TEMP_FAILURE_RETRY (read (descriptor, chunk, sizeof chunk))) > 0) {
    feed (&hasher, chunk, length);
    if (other != NULL)
      g_checksum_update (other, chunk, length);
  }
  close (descriptor);

  g_autofree char *version = finish (&hasher);
  return length == 0 ? g_steal_pointer (&version) : NULL;
}

/* The key includes the file's size, which differs from the object's where git converts the content.
 */
static TdadVersionKey
make_object_key (const TdadFileFacts *facts)
{
  TdadVersionKey key = { .words[3] = facts->stamp->size };

  memcpy (key.words, facts->entry->object, g_checksum_type_get_length (G_CHECKSUM_SHA1));
  return key;
}

/* The key includes the path, since inodes repeat from one file system to the next. */
static TdadVersionKey
make_stamp_key (const TdadFileFacts *facts)
{
  const TdadStamp *stamp = facts->stamp;
  guint64 place = (guint64)g_str_hash (facts->root) << 32 | g_str_hash (facts->path);

  return (TdadVersionKey){ { place + stamp->modified, stamp->inode, stamp->changed,
                             ~(guint64)stamp->size } };
}

/* A version is cached under a git object only after checking that the file has that object's bytes.
 */
static char *
read_and_enter (TdadVersionCache *cache, const TdadFileFacts *facts, gboolean is_indexed)
{
  g_autofree char *file = g_build_filename (facts->root, facts->path, NULL);
  g_autoptr (GChecksum) object
      = is_indexed ? tdad_index_file_begin_hash (facts->index, facts->stamp->size) : NULL;
  char *version = read_content (file, object);

  if (version == NULL)
    return NULL;

  gboolean is_object = is_indexed && tdad_index_entry_has_hash (facts->entry, object);
  TdadVersionKey key = is_object ? make_object_key (facts) : make_stamp_key (facts);
  if (is_object || tdad_stamp_is_older (facts->stamp, facts->stamped_at - SETTLING_TIME))
    tdad_version_cache_add (cache, &key, version, facts->stamp->size);
  return version;
}

static char *
look_up_plain_file (TdadVersionCache *cache, const TdadFileFacts *facts)
{
  gboolean is_indexed = facts->entry != NULL && !facts->distrusts_index
                        && tdad_index_file_vouches_for (facts->index, facts->entry, facts->stamp);
  const char *ending = facts->stamp->mode & S_IXUSR ? PROGRAM : "";
  const char *known = NULL;

  if (is_indexed) {
    TdadVersionKey key = make_object_key (facts);
    known = tdad_version_cache_find (cache, &key);
  }
  if (known == NULL) {
    TdadVersionKey key = make_stamp_key (facts);
    known = tdad_version_cache_find (cache, &key);
  }
  if (known != NULL)
    return g_strconcat (known, ending, NULL);

  g_autofree char *version = read_and_enter (cache, facts, is_indexed);
  return version != NULL ? g_strconcat (version, ending, NULL) : g_strdup ("unreadable");
}

char *
tdad_version_look_up (TdadVersionCache *cache, const TdadFileFacts *facts)
{
  guint32 mode = facts->stamp->mode;

  if (S_ISREG (mode))
    return look_up_plain_file (cache, facts);
  if (S_ISDIR (mode))
    return NULL;
  if (!S_ISLNK (mode))
    return g_strdup (TDAD_VERSION_ABSENT);

  g_autofree char *file = g_build_filename (facts->root, facts->path, NULL);
  g_autofree char *target = g_file_read_link (file, NULL);
  return g_strconcat (TDAD_VERSION_LINK, target, NULL);
}

char *
tdad_version_of_file (const char *file)
{
  gint64 now = tdad_stamp_get_time ();
  TdadStamp stamp = tdad_stamp_take (file);

  return tdad_version_look_up (
      tdad_version_cache_get (NULL),
      &(TdadFileFacts){ .root = "", .path = file, .stamp = &stamp, .stamped_at = now });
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

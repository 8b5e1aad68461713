/* gitformat-index(5) describes the layout. */

#include "git/tdad-index-file.h"

#include "git/tdad-git-command.h"

#define MAX_OBJECT_SIZE 32

#define HEADER_SIZE 12
#define EXTENSION_HEADER_SIZE 8

/* Offsets in an entry. */
enum { CHANGED = 0, MODIFIED = 8, INODE = 20, MODE = 24, SIZE = 36, OBJECT = 40 };

/* Bits of its flags, and of the further two bytes that it has if it is extended. */
enum { ASSUME_VALID = 0x8000, EXTENDED = 0x4000, STAGE = 0x3000 };
enum { SKIP_WORKTREE = 0x4000, INTENT_TO_ADD = 0x2000 };

typedef struct {
  const guint8 *next;
  const guint8 *end;
  guint32 version;
  gsize object_size;
  GString *path; /* of the last entry, in version 4 */
} Reader;

typedef struct {
  TdadIndexFile *index;
  TdadStampSet *grounds;
} Memo;

static void
clear_index (gpointer data)
{
  TdadIndexFile *self = data;

  g_array_unref (self->entries);
  g_free (self->tree);
  g_bytes_unref (self->content);
  g_string_chunk_free (self->strings);
}

void
tdad_index_file_unref (TdadIndexFile *self)
{
  g_atomic_rc_box_release_full (self, clear_index);
}

static TdadIndexFile *
new_empty (GBytes *content, GChecksumType object_hash, guint room)
{
  TdadIndexFile *self = g_atomic_rc_box_new0 (TdadIndexFile);

  self->entries = g_array_sized_new (FALSE, FALSE, sizeof (TdadIndexEntry), room);
  self->object_hash = object_hash;
  self->content = g_bytes_ref (content);
  self->strings = g_string_chunk_new (4096);
  return self;
}

/* A path in conflict comes once for each side. */
static void
append (TdadIndexFile *self, const TdadIndexEntry *entry)
{
  guint count = self->entries->len;

  self->flags |= entry->flags;
  if (count == 0 || !(entry->flags & TDAD_INDEX_IN_CONFLICT)
      || !g_str_equal (tdad_index_file_get (self, count - 1)->path, entry->path))
    g_array_append_vals (self->entries, entry, 1);
}

static guint32
get_16 (const guint8 *bytes)
{
  return (guint32)bytes[0] << 8 | bytes[1];
}

static guint32
get_32 (const guint8 *bytes)
{
  return get_16 (bytes) << 16 | get_16 (bytes + 2);
}

static gint64
get_time (const guint8 *bytes)
{
  return get_32 (bytes) * TDAD_STAMP_SECOND + get_32 (bytes + 4);
}

/* NULL if fewer are left. */
static const guint8 *
take (Reader *reader, gsize size)
{
  if (size > (gsize)(reader->end - reader->next))
    return NULL;
  reader->next += size;
  return reader->next - size;
}

static const char *
take_string (Reader *reader)
{
  const guint8 *end = memchr (reader->next, '\0', reader->end - reader->next);

  return end != NULL ? (const char *)take (reader, end + 1 - reader->next) : NULL;
}

/* Version 4 says how much to cut off the last path, and what to add then. */
static const char *
take_compressed_path (Reader *reader, GStringChunk *strings)
{
  gsize cut = 0;

  for (const guint8 *byte; (byte = take (reader, 1)) != NULL && cut <= reader->path->len; cut++) {
    cut = cut << 7 | (*byte & 0x7f);
    if (*byte & 0x80)
      continue;

    const char *ending = cut <= reader->path->len ? take_string (reader) : NULL;
    if (ending == NULL)
      return NULL;
    g_string_truncate (reader->path, reader->path->len - cut);
    return g_string_chunk_insert (strings, g_string_append (reader->path, ending)->str);
  }
  return NULL;
}

static gboolean
read_entry (TdadIndexFile *self, Reader *reader)
{
  const guint8 *start = take (reader, OBJECT + reader->object_size + 2);
  guint32 flags = start != NULL ? get_16 (reader->next - 2) : 0;

  if (start == NULL || ((flags & EXTENDED) && take (reader, 2) == NULL))
    return FALSE;

  guint32 extended = flags & EXTENDED ? get_16 (reader->next - 2) : 0;
  TdadIndexEntry entry = {
    .path
    = reader->version == 4 ? take_compressed_path (reader, self->strings) : take_string (reader),
    .object = start + OBJECT,
    .mode = get_32 (start + MODE),
    .flags = (flags & STAGE ? TDAD_INDEX_IN_CONFLICT : 0)
             | (flags & ASSUME_VALID ? TDAD_INDEX_ASSUMED_UNCHANGED : 0)
             | (extended & SKIP_WORKTREE ? TDAD_INDEX_SKIPPED : 0)
             | (extended & INTENT_TO_ADD ? TDAD_INDEX_INTENDED : 0),
    .inode = get_32 (start + INODE),
    .size = get_32 (start + SIZE),
    .changed = get_time (start + CHANGED),
    .modified = get_time (start + MODIFIED),
  };
  if (entry.path == NULL)
    return FALSE;
  append (self, &entry);
  /* Padded to a multiple of 8 bytes. */
  return reader->version == 4 || take (reader, (gsize)(start - reader->next) % 8) != NULL;
}

/* The cache of trees starts with the top one: a NUL, `ENTRIES SUBTREES\n`, and unless ENTRIES is
 * -1, the object. */
static void
read_tree (TdadIndexFile *self, const guint8 *data, gsize size, gsize object_size)
{
  const guint8 *line_end = memchr (data, '\n', size);

  if (line_end != NULL && data[0] == '\0' && g_ascii_isdigit (data[1])
      && (gsize)(data + size - line_end) > object_size && self->tree == NULL)
    self->tree = tdad_index_file_dup_object (self, line_end + 1);
}

static gboolean
read_extension (TdadIndexFile *self, Reader *reader)
{
  const guint8 *header = take (reader, EXTENSION_HEADER_SIZE);
  gsize size = header != NULL ? get_32 (header + 4) : 0;
  const guint8 *data = header != NULL ? take (reader, size) : NULL;

  if (data != NULL && memcmp (header, "TREE", 4) == 0)
    read_tree (self, data, size, reader->object_size);
  /* One whose name starts in lower case changes what the entries mean. */
  return data != NULL && g_ascii_isupper (header[0]);
}

TdadIndexFile *
tdad_index_file_parse (GBytes *content, GChecksumType object_hash)
{
  gsize size = 0;
  const guint8 *data = g_bytes_get_data (content, &size);
  gsize object_size = g_checksum_type_get_length (object_hash);

  if (size < HEADER_SIZE + object_size || memcmp (data, "DIRC", 4) != 0)
    return NULL;

  guint32 count = get_32 (data + 8);
  g_autoptr (GString) path = g_string_new (NULL);
  Reader reader
      = { data + HEADER_SIZE, data + size - object_size, get_32 (data + 4), object_size, path };
  if (reader.version < 2 || reader.version > 4 || count > size / OBJECT)
    return NULL;

  g_autoptr (TdadIndexFile) self = new_empty (content, object_hash, count);
  for (guint32 i = 0; i < count; i++)
    if (!read_entry (self, &reader))
      return NULL;
  while (reader.next < reader.end)
    if (!read_extension (self, &reader))
      return NULL;
  return g_steal_pointer (&self);
}

/* The number that follows @label, or 0. Moves @text past it. */
static gint64
read_number (const char **text, const char *label)
{
  const char *found = strstr (*text, label);

  return found != NULL ? (guint32)g_ascii_strtoull (found + strlen (label), (char **)text, 10) : 0;
}

static gint64
read_listed_time (const char **text, const char *label)
{
  gint64 seconds = read_number (text, label);

  return seconds * TDAD_STAMP_SECOND + read_number (text, ":");
}

/* @line is `TAG MODE OBJECT STAGE`, a tab, and the path. Returns where the next one starts. */
static const char *
read_listed_entry (TdadIndexFile *self, const char *line)
{
  const char *hash = line + strlen ("H 100644 ");
  const char *tab = strchr (line, '\t');
  const char *next = line + strlen (line) + 1;
  char object[MAX_OBJECT_SIZE] = { 0 };

  for (gsize i = 0; i < (gsize)g_checksum_type_get_length (self->object_hash); i++)
    object[i]
        = (char)(g_ascii_xdigit_value (hash[2 * i]) << 4 | g_ascii_xdigit_value (hash[2 * i + 1]));

  TdadIndexEntry entry = {
    .path = tab + 1,
    .object = (const guint8 *)g_string_chunk_insert_len (self->strings, object, sizeof object),
    .mode = (guint32)g_ascii_strtoull (line + strlen ("H "), NULL, 8),
    .flags = (tab[-1] != '0' ? TDAD_INDEX_IN_CONFLICT : 0)
             | (g_ascii_islower (line[0]) ? TDAD_INDEX_ASSUMED_UNCHANGED : 0)
             | (g_ascii_toupper (line[0]) == 'S' ? TDAD_INDEX_SKIPPED : 0),
  };
  /* Indented lines follow. If their wording changes, the entry merely vouches for no file. */
  const char *details = next;
  while (next[0] == ' ')
    next += strcspn (next, "\n") + (strchr (next, '\n') != NULL);

  g_autofree char *copy = g_strndup (details, next - details);
  const char *text = copy;
  entry.changed = read_listed_time (&text, "ctime: ");
  entry.modified = read_listed_time (&text, "mtime: ");
  entry.inode = (guint32)read_number (&text, "ino: ");
  entry.size = (guint32)read_number (&text, "size: ");
  append (self, &entry);
  return next;
}

static TdadIndexFile *
ask_git (const TdadGitPlace *place, const char *file, GError **error)
{
  g_autofree char *variable = g_strconcat ("GIT_INDEX_FILE=", file, NULL);
  g_autoptr (TdadCommand) git
      = tdad_git_command_with (place->top, WORDS (variable), NULL,
                               WORDS ("ls-files", "-z", "-v", "--stage", "--debug"), error);

  if (git == NULL)
    return NULL;

  TdadIndexFile *self = new_empty (git->output, place->object_hash, 0);
  for (const char *line = g_bytes_get_data (git->output, NULL); line[0] != '\0';)
    line = read_listed_entry (self, line);
  return self;
}

static TdadIndexFile *
read_file (const TdadGitPlace *place, const char *file, GError **error)
{
  /* Taken first: an index that is replaced meanwhile then vouches for less, not for more. */
  TdadStamp stamp = tdad_stamp_take (file);
  char *data = NULL;
  gsize size = 0;
  gboolean is_read = g_file_get_contents (file, &data, &size, NULL);
  g_autoptr (GBytes) content = g_bytes_new_take (data, size);
  TdadIndexFile *self = tdad_index_file_parse (content, place->object_hash);

  if (!is_read && stamp.mode == 0 && g_file_test (place->git_folder, G_FILE_TEST_IS_DIR))
    return new_empty (content, place->object_hash, 0);
  if (self != NULL || (self = ask_git (place, file, error)) != NULL)
    self->written_at = stamp.modified;
  return self;
}

static void
free_memo (gpointer data)
{
  Memo *memo = data;

  tdad_index_file_unref (memo->index);
  tdad_stamp_set_free (memo->grounds);
  g_free (memo);
}

TdadIndexFile *
tdad_index_file_load (TdadGitPlace *place, const char *file, GError **error)
{
  if (file != NULL)
    return read_file (place, file, error);

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&place->lock);
  const Memo *memo = g_datalist_get_data (&place->memos, "index");
  if (memo != NULL && tdad_stamp_set_holds (memo->grounds))
    return g_atomic_rc_box_acquire (memo->index);

  g_autofree char *own = g_build_filename (place->git_folder, "index", NULL);
  g_autoptr (TdadStampSet) grounds = tdad_stamp_set_new ();
  tdad_stamp_set_add (grounds, own, NULL);

  TdadIndexFile *self = read_file (place, own, error);
  if (self != NULL) {
    Memo fresh = { g_atomic_rc_box_acquire (self), g_steal_pointer (&grounds) };
    g_datalist_set_data_full (&place->memos, "index", g_memdup2 (&fresh, sizeof fresh), free_memo);
  }
  return self;
}

guint
tdad_index_file_seek (const TdadIndexFile *self, const char *path)
{
  guint low = 0;

  for (guint high = self->entries->len; low < high;) {
    guint middle = low + (high - low) / 2;

    if (strcmp (tdad_index_file_get (self, middle)->path, path) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

void
tdad_index_file_seek_prefix (const TdadIndexFile *self, const char *prefix, guint *first,
                             guint *end)
{
  *first = tdad_index_file_seek (self, prefix);
  *end = prefix[0] != '\0' ? *first : self->entries->len;
  while (*end < self->entries->len
         && g_str_has_prefix (tdad_index_file_get (self, *end)->path, prefix))
    ++*end;
}

const TdadIndexEntry *
tdad_index_file_find (const TdadIndexFile *self, const char *path)
{
  guint position = tdad_index_file_seek (self, path);
  const TdadIndexEntry *entry
      = position < self->entries->len ? tdad_index_file_get (self, position) : NULL;

  return entry != NULL && g_str_equal (entry->path, path) ? entry : NULL;
}

gboolean
tdad_index_file_has_prefix (const TdadIndexFile *self, const char *prefix)
{
  guint position = tdad_index_file_seek (self, prefix);

  return position < self->entries->len
         && g_str_has_prefix (tdad_index_file_get (self, position)->path, prefix);
}

gboolean
tdad_index_file_vouches_for (const TdadIndexFile *self, const TdadIndexEntry *entry,
                             const TdadStamp *stamp)
{
  return stamp->mode != 0 && entry->flags == 0 && entry->changed == stamp->changed
         && entry->modified == stamp->modified && entry->size == stamp->size
         && entry->inode == (guint32)stamp->inode && tdad_stamp_is_older (stamp, self->written_at);
}

char *
tdad_index_file_dup_object (const TdadIndexFile *self, const guint8 *object)
{
  static const char digits[] = "0123456789abcdef";
  gsize size = g_checksum_type_get_length (self->object_hash);
  char *text = g_malloc0 (2 * size + 1);

  for (gsize i = 0; i < size; i++) {
    text[2 * i] = digits[object[i] >> 4];
    text[2 * i + 1] = digits[object[i] & 0xf];
  }
  return text;
}

GChecksum *
tdad_index_file_begin_hash (const TdadIndexFile *self, gint64 size)
{
  GChecksum *hash = g_checksum_new (self->object_hash);
  g_autofree char *header = g_strdup_printf ("blob %" G_GINT64_FORMAT, size);

  g_checksum_update (hash, (const guchar *)header, strlen (header) + 1);
  return hash;
}

gboolean
tdad_index_entry_has_hash (const TdadIndexEntry *self, GChecksum *hash)
{
  guint8 digest[MAX_OBJECT_SIZE];
  gsize size = sizeof digest;

  g_checksum_get_digest (hash, digest, &size);
  return memcmp (digest, self->object, size) == 0;
}

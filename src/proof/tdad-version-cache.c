#include "proof/tdad-version-cache.h"

#include "base/tdad-file.h"
#include "base/tdad-log.h"
#include <glib/gstdio.h>
#include <utime.h>

/* The file is this line, and then each Entry as it is in memory, padded to its alignment. */
#define HEADER "tdad versions 1\n"

/* These costs are given as the number of bytes that could be read in the same time. */
#define COST_OF_OPENING 4096
#define COST_OF_SAVING (4L * 1000 * 1000)
#define COST_OF_SAVING_AN_ENTRY 50

#define MAX_UNUSED_DAYS 60

#define HASH_LENGTH 64
#define HEX "0123456789abcdef"

typedef struct {
  TdadVersionKey key;
  guint8 is_used; /* by this process */
  char version[];
} Entry;

struct TdadVersionCache {
  GMutex lock;
  char *file; /* NULL if it is never written */
  char *loaded;
  GHashTable *entries; /* a set of Entry */
  guint n_used;
  gint64 unsaved_cost;
};

static guint
hash_key (gconstpointer data)
{
  const guint64 *words = ((const TdadVersionKey *)data)->words;

  return (guint)(words[0] ^ words[1] ^ words[2] ^ words[3]);
}

static gboolean
are_keys_equal (gconstpointer one, gconstpointer other)
{
  return memcmp (one, other, sizeof (TdadVersionKey)) == 0;
}

static gsize
measure_entry (gsize version_length)
{
  gsize size = offsetof (Entry, version) + version_length + 1;

  return (size + G_ALIGNOF (Entry) - 1) / G_ALIGNOF (Entry) * G_ALIGNOF (Entry);
}

/* HASH or HASH-HASH. Returns its length, or 0. */
static gsize
check_version (const char *version)
{
  gsize length = strspn (version, HEX);

  if (length != HASH_LENGTH)
    return 0;
  if (version[length] == '-' && strspn (version + length + 1, HEX) == HASH_LENGTH)
    length += 1 + HASH_LENGTH;
  return version[length] == '\0' ? length : 0;
}

/* Reads up to any damage. */
static void
load (TdadVersionCache *self)
{
  gsize size = 0;

  if (!g_file_get_contents (self->file, &self->loaded, &size, NULL)
      || !g_str_has_prefix (self->loaded, HEADER))
    return;
  for (gsize offset = strlen (HEADER); offset + measure_entry (HASH_LENGTH) <= size;) {
    Entry *entry = (Entry *)(self->loaded + offset);
    gsize length = check_version (entry->version);

    if (length == 0)
      break;
    entry->is_used = FALSE;
    g_hash_table_add (self->entries, entry);
    offset += measure_entry (length);
  }
  /* A fresh time keeps remove_unused_files() from removing the cache. */
  g_utime (self->file, NULL);
}

TdadVersionCache *
tdad_version_cache_get (const char *folder)
{
  static GMutex lock;
  static GHashTable *caches;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  const char *name = folder != NULL ? folder : "";

  if (caches == NULL)
    caches = g_hash_table_new (g_str_hash, g_str_equal);

  TdadVersionCache *self = g_hash_table_lookup (caches, name);
  if (self != NULL)
    return self;
  self = g_new0 (TdadVersionCache, 1);
  self->entries = g_hash_table_new (hash_key, are_keys_equal);
  g_hash_table_insert (caches, g_strdup (name), self);
  if (folder != NULL) {
    g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, folder, -1);

    self->file = g_strdup_printf ("%s/tdad/versions/%.16s", g_get_user_cache_dir (), hash);
    load (self);
  }
  return self;
}

const char *
tdad_version_cache_find (TdadVersionCache *self, const TdadVersionKey *key)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  Entry *entry = g_hash_table_lookup (self->entries, key);

  if (entry == NULL)
    return NULL;
  self->n_used += !entry->is_used;
  entry->is_used = TRUE;
  return entry->version;
}

void
tdad_version_cache_add (TdadVersionCache *self, const TdadVersionKey *key, const char *version,
                        gint64 size)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (g_hash_table_contains (self->entries, key))
    return;

  Entry *entry = g_malloc0 (measure_entry (strlen (version)));
  entry->key = *key;
  entry->is_used = TRUE;
  g_stpcpy (entry->version, version);
  g_hash_table_add (self->entries, entry);
  self->n_used++;
  self->unsaved_cost += COST_OF_OPENING + size;
}

/* Removes the caches of repositories that are gone, and what a killed process left half written. */
static void
remove_unused_files (const char *folder)
{
  g_autoptr (GPtrArray) names = tdad_file_list (folder, "");
  gint64 oldest = g_get_real_time () - MAX_UNUSED_DAYS * G_TIME_SPAN_DAY;

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *file = g_build_filename (folder, names->pdata[i], NULL);

    if (tdad_file_get_change_time (folder, names->pdata[i]) < oldest)
      g_unlink (file);
  }
}

/* Entries that this process has not used may serve another branch, so as many again are kept. */
static GString *
pack (const TdadVersionCache *self)
{
  GString *content = g_string_new (HEADER);
  guint room = self->n_used;
  GHashTableIter iter;
  gpointer data = NULL;

  for (g_hash_table_iter_init (&iter, self->entries);
       g_hash_table_iter_next (&iter, &data, NULL);) {
    const Entry *entry = data;

    if (!entry->is_used && room == 0)
      continue;
    room -= !entry->is_used;
    g_string_append_len (content, data, offsetof (Entry, version) + strlen (entry->version) + 1);
    while (content->len % G_ALIGNOF (Entry) != 0)
      g_string_append_c (content, '\0');
  }
  return content;
}

void
tdad_version_cache_save (TdadVersionCache *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->file == NULL
      || self->unsaved_cost < COST_OF_SAVING + (gint64)self->n_used * COST_OF_SAVING_AN_ENTRY)
    return;

  g_autoptr (GString) content = pack (self);
  g_autofree char *folder = g_path_get_dirname (self->file);
  g_autoptr (GError) error = NULL;
  self->unsaved_cost = 0;
  g_mkdir_with_parents (folder, 0700);
  remove_unused_files (folder);
  if (!g_file_set_contents_full (self->file, content->str, content->len,
                                 G_FILE_SET_CONTENTS_CONSISTENT, 0600, &error))
    g_debug ("The versions of files are not kept: %s", error->message);
}

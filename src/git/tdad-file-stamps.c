#include "git/tdad-file-stamps.h"

#include "git/tdad-folder-watch.h"
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define NOT_OPEN (-2)

/* The last stamps of a watched checkout. */
typedef struct {
  TdadIndexFile *index;
  GBytes *stamps;
  guint64 epoch; /* the newest of any folder then */
} Memo;

typedef struct {
  const TdadGitPlace *place;
  const TdadFolderWatch *watch;
  const Memo *memo; /* may be NULL */
  guint position;   /* in its index */
  guint64 newest_epoch;

  GString *folder; /* of the last entry */
  gboolean is_unchanged;
  int descriptor;
} Pass;

static void
free_memo (gpointer data)
{
  Memo *memo = data;

  tdad_index_file_unref (memo->index);
  g_bytes_unref (memo->stamps);
  g_free (memo);
}

static void
enter_folder (Pass *pass, const char *path, gsize length)
{
  if (pass->descriptor >= 0)
    close (pass->descriptor);
  pass->descriptor = NOT_OPEN;
  g_string_append_len (g_string_truncate (pass->folder, 0), path, length);

  guint64 epoch = tdad_folder_watch_get_epoch (pass->watch, pass->folder->str);
  pass->is_unchanged = pass->memo != NULL && epoch != 0 && epoch <= pass->memo->epoch;
  pass->newest_epoch = MAX (pass->newest_epoch, epoch);
}

/* Both indexes are sorted, so the position only moves forwards. */
static const TdadStamp *
find_earlier (Pass *pass, const char *path)
{
  const TdadIndexFile *index = pass->memo->index;

  for (; pass->position < index->entries->len; pass->position++) {
    int order = strcmp (tdad_index_file_get (index, pass->position)->path, path);

    if (order == 0)
      return (const TdadStamp *)g_bytes_get_data (pass->memo->stamps, NULL) + pass->position++;
    if (order > 0)
      break;
  }
  return NULL;
}

/* The kernel looks up one name in an open folder faster than a whole path. */
static TdadStamp
take_stamp (Pass *pass, const char *path)
{
  const char *slash = strrchr (path, '/');
  gsize length = slash != NULL ? slash + 1 - path : 0;

  if (length != pass->folder->len || memcmp (pass->folder->str, path, length) != 0)
    enter_folder (pass, path, length);

  const TdadStamp *earlier = pass->is_unchanged ? find_earlier (pass, path) : NULL;
  /* What happens inside a submodule changes its stamp, but is no event in the folder above. */
  if (earlier != NULL && !S_ISDIR (earlier->mode))
    return *earlier;
  if (pass->descriptor == NOT_OPEN) {
    g_autofree char *folder = g_build_filename (pass->place->top, pass->folder->str, NULL);

    pass->descriptor = open (folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
  }
  return tdad_stamp_take_at (pass->descriptor, path + length);
}

GBytes *
tdad_file_stamps_take (TdadGitPlace *place, TdadIndexFile *index, gboolean is_thorough)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&place->lock);
  g_autoptr (GString) folder = g_string_new (NULL);
  TdadStamp *stamps = g_new0 (TdadStamp, index->entries->len);
  Pass pass = {
    .place = place,
    .watch = tdad_folder_watch_poll (place, index),
    .memo = is_thorough ? NULL : g_datalist_get_data (&place->memos, "stamps"),
    .folder = folder,
    .descriptor = NOT_OPEN,
  };
  guint first = 0;
  guint end = 0;

  tdad_index_file_seek_prefix (index, tdad_git_place_get_scope (place), &first, &end);
  enter_folder (&pass, "", 0);
  for (guint i = first; i < end; i++)
    stamps[i] = take_stamp (&pass, tdad_index_file_get (index, i)->path);
  if (pass.descriptor >= 0)
    close (pass.descriptor);

  GBytes *bytes = g_bytes_new_take (stamps, index->entries->len * sizeof *stamps);
  if (pass.watch != NULL) {
    Memo memo = { g_atomic_rc_box_acquire (index), g_bytes_ref (bytes), pass.newest_epoch };
    g_datalist_set_data_full (&place->memos, "stamps", g_memdup2 (&memo, sizeof memo), free_memo);
  }
  return bytes;
}

#include "ui/model/tdad-feeds.h"
#include "autopilot/tdad-options.h"

/* Well over the jobs that can run at once, so that none loses its feed between two steps. */
#define MAX_FEEDS (2 * TDAD_MAX_JOBS)

struct _TdadFeeds {
  GObject parent_instance;
  GHashTable *jobs; /* key → TdadFeed */
  TdadFeed *progress;
  TdadFeed *tests;
};

G_DEFINE_FINAL_TYPE (TdadFeeds, tdad_feeds, G_TYPE_OBJECT)

static guint changed_signal;

static void
emit_changed (TdadFeeds *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
drop_longest_idle (TdadFeeds *self)
{
  GHashTableIter iter;
  gpointer key, feed, oldest = NULL;
  gint64 earliest = G_MAXINT64;

  for (g_hash_table_iter_init (&iter, self->jobs); g_hash_table_iter_next (&iter, &key, &feed);)
    if (!tdad_feed_get_agent (feed) && tdad_feed_get_step_start (feed) < earliest) {
      earliest = tdad_feed_get_step_start (feed);
      oldest = key;
    }
  if (oldest)
    g_hash_table_remove (self->jobs, oldest);
}

TdadFeed *
tdad_feeds_find (TdadFeeds *self, const char *key)
{
  return g_hash_table_lookup (self->jobs, key);
}

TdadFeed *
tdad_feeds_obtain (TdadFeeds *self, const char *key)
{
  TdadFeed *feed = tdad_feeds_find (self, key);

  if (feed)
    return feed;
  if (g_hash_table_size (self->jobs) >= MAX_FEEDS)
    drop_longest_idle (self);
  feed = tdad_feed_new ();
  g_signal_connect_object (feed, "changed", G_CALLBACK (emit_changed), self, G_CONNECT_SWAPPED);
  g_hash_table_insert (self->jobs, g_strdup (key), feed);
  return feed;
}

TdadFeed *
tdad_feeds_get_progress (TdadFeeds *self)
{
  return self->progress;
}

TdadFeed *
tdad_feeds_get_tests (TdadFeeds *self)
{
  return self->tests;
}

static void
replace (TdadFeed **feed)
{
  g_clear_object (feed);
  *feed = tdad_feed_new ();
}

void
tdad_feeds_renew (TdadFeeds *self, gboolean is_autopilot)
{
  replace (&self->tests);
  if (is_autopilot) {
    replace (&self->progress);
    g_hash_table_remove_all (self->jobs);
  }
  emit_changed (self);
}

static void
tdad_feeds_finalize (GObject *object)
{
  TdadFeeds *self = TDAD_FEEDS (object);

  g_hash_table_unref (self->jobs);
  g_object_unref (self->progress);
  g_object_unref (self->tests);
  G_OBJECT_CLASS (tdad_feeds_parent_class)->finalize (object);
}

static void
tdad_feeds_class_init (TdadFeedsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_feeds_finalize;
  changed_signal = g_signal_new ("changed", TDAD_TYPE_FEEDS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
tdad_feeds_init (TdadFeeds *self)
{
  self->jobs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->progress = tdad_feed_new ();
  self->tests = tdad_feed_new ();
}

TdadFeeds *
tdad_feeds_new (void)
{
  return g_object_new (TDAD_TYPE_FEEDS, NULL);
}

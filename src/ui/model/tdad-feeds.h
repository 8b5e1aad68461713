#pragma once
#include "ui/model/tdad-feed.h"

/* The TdadFeeds of a window: one for each job, one for Auto-Pilot's progress, and one for tests
 * that belong to no job.
 *
 * Signals:
 *
 *   changed ()    any job's feed has, or some feeds are new ones
 */
#define TDAD_TYPE_FEEDS (tdad_feeds_get_type ())
G_DECLARE_FINAL_TYPE (TdadFeeds, tdad_feeds, TDAD, FEEDS, GObject)

TdadFeeds *tdad_feeds_new (void);

/* A job's, by its feature's key, or "" for a step on the whole project. Only the last few of those
 * without a working agent are kept. */
TdadFeed *tdad_feeds_obtain (TdadFeeds *self, const char *key);

/* The same, or NULL if there is none. */
TdadFeed *tdad_feeds_find (TdadFeeds *self, const char *key);

/* Auto-Pilot's lines on all of its jobs. */
TdadFeed *tdad_feeds_get_progress (TdadFeeds *self);

/* The tests that belong to no job: those that the user runs, and full runs. */
TdadFeed *tdad_feeds_get_tests (TdadFeeds *self);

/* Replaces the tests' feed, and for a run of Auto-Pilot all others too. */
void tdad_feeds_renew (TdadFeeds *self, gboolean is_autopilot);

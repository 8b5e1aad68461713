#include "ui/model/tdad-errand.h"
#include <gio/gio.h>

typedef struct {
  TdadErrand errand;
  GWeakRef owner;
  GStringChunk *texts;
} Trip;

static gboolean
finish (gpointer data)
{
  g_autofree Trip *trip = data;
  g_autoptr (GObject) owner = g_weak_ref_get (&trip->owner);
  TdadErrand *errand = &trip->errand;

  if (owner)
    errand->done (owner, errand);
  if (errand->result && errand->free_result)
    errand->free_result (errand->result);
  g_clear_error (&errand->error);
  g_clear_pointer (&errand->project, tdad_project_unref);
  g_string_chunk_free (trip->texts);
  g_weak_ref_clear (&trip->owner);
  g_application_release (g_application_get_default ());
  return G_SOURCE_REMOVE;
}

static void
work_in_thread (gpointer data, gpointer unused)
{
  TdadErrand *errand = &((Trip *)data)->errand;

  errand->result = errand->work (errand, &errand->error);
  g_idle_add_full (G_PRIORITY_DEFAULT, finish, data, NULL);
}

static const char *
keep (Trip *trip, const char *text)
{
  return text ? g_string_chunk_insert (trip->texts, text) : NULL;
}

void
tdad_errand_start (gpointer owner, const TdadErrand *errand)
{
  static GThreadPool *in_turn, *at_once;
  GThreadPool **pool = errand->is_in_turn ? &in_turn : &at_once;
  Trip *trip = g_new0 (Trip, 1);

  trip->errand = *errand;
  trip->texts = g_string_chunk_new (64);
  trip->errand.root = keep (trip, errand->root);
  trip->errand.name = keep (trip, errand->name);
  trip->errand.text = keep (trip, errand->text);
  trip->errand.detail = keep (trip, errand->detail);
  if (errand->project)
    tdad_project_ref (errand->project);
  g_weak_ref_init (&trip->owner, owner);
  g_application_hold (g_application_get_default ());
  if (!*pool)
    *pool = g_thread_pool_new (work_in_thread, NULL, errand->is_in_turn ? 1 : -1, FALSE, NULL);
  g_thread_pool_push (*pool, trip, NULL);
}

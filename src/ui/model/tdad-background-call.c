#include "ui/model/tdad-background-call.h"
#include <gio/gio.h>

typedef struct {
  TdadBackgroundCall call;
  GWeakRef owner;
  GStringChunk *texts;
} Pending;

static gboolean
finish (gpointer data)
{
  g_autofree Pending *pending = data;
  g_autoptr (GObject) owner = g_weak_ref_get (&pending->owner);
  TdadBackgroundCall *call = &pending->call;

  if (owner)
    call->done (owner, call);
  if (call->result && call->free_result)
    call->free_result (call->result);
  g_clear_error (&call->error);
  g_clear_pointer (&call->project, tdad_project_unref);
  g_clear_object (&call->kept);
  g_string_chunk_free (pending->texts);
  g_weak_ref_clear (&pending->owner);
  g_application_release (g_application_get_default ());
  return G_SOURCE_REMOVE;
}

static void
work_in_thread (gpointer data, gpointer unused)
{
  TdadBackgroundCall *call = &((Pending *)data)->call;

  call->result = call->work (call, &call->error);
  g_idle_add_full (G_PRIORITY_DEFAULT, finish, data, NULL);
}

static const char *
keep (Pending *pending, const char *text)
{
  return text ? g_string_chunk_insert (pending->texts, text) : NULL;
}

void
tdad_background_call_start (gpointer owner, const TdadBackgroundCall *call)
{
  static GThreadPool *in_turn, *at_once;
  GThreadPool **pool = call->is_in_turn ? &in_turn : &at_once;
  Pending *pending = g_new0 (Pending, 1);

  pending->call = *call;
  pending->texts = g_string_chunk_new (64);
  pending->call.root = keep (pending, call->root);
  pending->call.name = keep (pending, call->name);
  pending->call.text = keep (pending, call->text);
  pending->call.detail = keep (pending, call->detail);
  if (call->project)
    tdad_project_ref (call->project);
  if (call->kept)
    g_object_ref (call->kept);
  g_weak_ref_init (&pending->owner, owner);
  g_application_hold (g_application_get_default ());
  if (!*pool)
    *pool = g_thread_pool_new (work_in_thread, NULL, call->is_in_turn ? 1 : -1, FALSE, NULL);
  g_thread_pool_push (*pool, pending, NULL);
}

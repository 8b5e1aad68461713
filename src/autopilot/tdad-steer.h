#pragma once
#include "autopilot/tdad-queue.h"

/* The commands that steer a run. Clients send them, and an edit of the queue file is turned into
 * them. tdad-steering.h carries them out. Nothing here touches a file or a process. */
typedef enum {
  TDAD_STEER_STOP,       /* the run */
  TDAD_STEER_STOP_JOB,   /* skips `key`, and interrupts what its job is doing */
  TDAD_STEER_SKIP,       /* `key`; its job finishes the step first */
  TDAD_STEER_ENQUEUE,    /* `key`, which is new to the run, was skipped or has failed */
  TDAD_STEER_MOVE,       /* `key`, to the place of `other` */
  TDAD_STEER_ORDER,      /* puts `keys` first, in this order */
  TDAD_STEER_SKIP_STEPS, /* of `key`; `number` is from tdad_steps_to_bits() */
  TDAD_STEER_PAUSE,      /* `number` is whether to */
  TDAD_STEER_JOBS,       /* this and the rest are settings, which become `number` */
  TDAD_STEER_MAX_FIXES,
  TDAD_STEER_SEQUENTIAL_TESTS,
  TDAD_STEER_STOP_AFTER,
} TdadSteerKind;

#define TDAD_N_STEER_KINDS (TDAD_STEER_STOP_AFTER + 1)

typedef struct {
  TdadSteerKind kind;
  const char *key;
  const char *other;
  int number;
  const char *const *keys;
} TdadSteer;

TdadSteer *tdad_steer_copy (const TdadSteer *self);

/* Only for the result of tdad_steer_copy(). */
void tdad_steer_free (TdadSteer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSteer, tdad_steer_free)

/* The TdadSteers that a person means by changing @before into @after. */
GPtrArray *tdad_steer_list_for_edit (const TdadQueue *before, const TdadQueue *after);

/* Makes @queue show what the command asks for. The run's settings are changed this way, and a
 * client can show the outcome before the run has answered. */
void tdad_steer_show_in (const TdadSteer *self, TdadQueue *queue);

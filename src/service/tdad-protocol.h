#pragma once
#include "autopilot/tdad-options.h"
#include "autopilot/tdad-steer.h"
#include "autopilot/tdad-summary.h"
#include "service/tdad-agent-terminal.h"

/* The messages between the engine and its clients. A message is a kind and a GVariant, and the kind
 * decides the variant's type. Raise the version with any change here. */
#define TDAD_PROTOCOL_VERSION 2

typedef enum {
  /* Commands, from a client */
  TDAD_COMMAND_START,  /* (is tied, options); the first on the engine's stdin, and only there */
  TDAD_COMMAND_FOLLOW, /* TdadFollowFlags; asks for the events, the earlier ones first */
  TDAD_COMMAND_KEYS,   /* (key, bytes) */
  TDAD_COMMAND_RESIZE, /* (key, columns, rows) */

  /* Commands that each get a TDAD_MESSAGE_REPLY */
  TDAD_COMMAND_STEER,  /* a TdadSteer */
  TDAD_COMMAND_SAY,    /* (key, text) */
  TDAD_COMMAND_ANSWER, /* (target, TdadChoice, note) */

  /* From the engine to one client */
  TDAD_MESSAGE_WELCOME,
  TDAD_MESSAGE_REPLY, /* (an error or none, a sentence) */

  /* From the engine to all who follow */
  TDAD_MESSAGE_QUEUE,           /* a TdadQueue */
  TDAD_MESSAGE_PROGRESS,        /* (key or none, line) */
  TDAD_MESSAGE_TEST_OUTPUT,     /* (key, bytes) */
  TDAD_MESSAGE_AGENT_STARTED,   /* a TdadAgentInfo */
  TDAD_MESSAGE_AGENT_OUTPUT,    /* (key, bytes) */
  TDAD_MESSAGE_AGENT_ATTENTION, /* (key, needs the user) */
  TDAD_MESSAGE_AGENT_FINISHED,  /* (key, TdadAnswerKind) */
  TDAD_MESSAGE_ENDED,           /* a TdadSummary; the last message */
  TDAD_MESSAGE_FAILED,          /* an error; the last message, also to a client that is refused */
} TdadMessageKind;

#define TDAD_N_MESSAGE_KINDS (TDAD_MESSAGE_FAILED + 1)

typedef enum {
  TDAD_FOLLOW_PROGRESS = 0,
  TDAD_FOLLOW_OUTPUT = 1 << 0, /* also the bytes that agents and tests print */
  TDAD_FOLLOW_WINDOW = 1 << 1, /* the client sends the desktop's notifications itself */
} TdadFollowFlags;

const GVariantType *tdad_message_get_type (TdadMessageKind kind);

/* The `pack` functions return floating references. What an `unpack` function reads may come from
 * any process, and is checked. */

/* For text that may not be UTF-8, such as a message with a file's name in it. */
GVariant *tdad_pack_text (const char *text);
GVariant *tdad_pack_optional_text (const char *text);

GVariant *tdad_pack_bytes (const char *key, GBytes *bytes);
GBytes *tdad_unpack_bytes (GVariant *packed, const char **key);

GVariant *tdad_pack_options (const TdadAutopilotOptions *options);
TdadAutopilotOptions *tdad_unpack_options (GVariant *packed);

GVariant *tdad_pack_steer (const TdadSteer *steer);
TdadSteer *tdad_unpack_steer (GVariant *packed); /* NULL for an unknown kind */

GVariant *tdad_pack_queue (const TdadQueue *queue);
TdadQueue *tdad_unpack_queue (GVariant *packed);

GVariant *tdad_pack_summary (const TdadSummary *summary);
TdadSummary *tdad_unpack_summary (GVariant *packed);

GVariant *tdad_pack_agent (const TdadAgentInfo *info);
TdadAgentInfo tdad_unpack_agent (GVariant *packed); /* its texts are borrowed */

GVariant *tdad_pack_error (const GError *error);
GError *tdad_unpack_error (GVariant *packed);

/* One of @sentence and @error is NULL. */
GVariant *tdad_pack_reply (const char *sentence, const GError *error);
char *tdad_unpack_reply (GVariant *packed, GError **error);

#pragma once
#include "agent/acp/tdad-acp-call.h"
#include "agent/tdad-transcript.h"

/* Turns an agent's `session/update` messages into a transcript: its words, its plan, its tool
 * calls and its cost. Unknown kinds of update are ignored. */
typedef struct TdadAcpUpdates TdadAcpUpdates;

/* @transcript must outlive it. Paths are shown from @root. */
TdadAcpUpdates *tdad_acp_updates_new (TdadTranscript *transcript, const char *root);
void tdad_acp_updates_free (TdadAcpUpdates *self);

/* The `name` in the agent's answer to `initialize`; may be NULL. */
void tdad_acp_updates_set_agent (TdadAcpUpdates *self, const char *name);

void tdad_acp_updates_read (TdadAcpUpdates *self, JsonObject *update);

/* The call that a request for permission is about, which is now shown. Valid until the next call.
 */
const TdadAcpCall *tdad_acp_updates_read_request (TdadAcpUpdates *self, JsonObject *tool_call);

void tdad_acp_updates_refuse (TdadAcpUpdates *self, const char *call_id);

/* Whether the agent has called no tool since one was refused. Forgets that refusal. */
gboolean tdad_acp_updates_take_refusal (TdadAcpUpdates *self);

/* For an agent that reports errors only in words: the error that it ended with, or NULL. */
const char *tdad_acp_updates_get_error (TdadAcpUpdates *self);

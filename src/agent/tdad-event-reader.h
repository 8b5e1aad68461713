#pragma once
#include "agent/acp/tdad-acp-client.h"
#include "agent/tdad-agent-kinds.h"
#include "process/tdad-process.h"

/* Turns an unattended agent's output into a transcript, whose lines it passes on. It holds at most
 * one line of input, and skips one that is too long. */
typedef struct TdadEventReader TdadEventReader;

TdadEventReader *tdad_event_reader_new (const TdadEventFormat *format, TdadOutputFunc on_lines,
                                        gpointer data);

/* For an agent that speaks the Agent Client Protocol, which it greets at once. */
TdadEventReader *tdad_event_reader_new_for_acp (const TdadAcpTask *task, TdadOutputFunc on_lines,
                                                gpointer data);
void tdad_event_reader_free (TdadEventReader *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadEventReader, tdad_event_reader_free)

void tdad_event_reader_feed (TdadEventReader *self, GBytes *bytes);

/* NULL unless it reads that protocol. */
TdadAcpClient *tdad_event_reader_get_client (TdadEventReader *self);

/* Passes on the lines that a call of the client has added. */
void tdad_event_reader_flush (TdadEventReader *self);

/* After the program has exited. @errors is its stderr, where that was kept apart, and else empty.
 * @folder is the task's. */
void tdad_event_reader_finish (TdadEventReader *self, int exit_code, const char *errors,
                               const char *folder);

const TdadTranscript *tdad_event_reader_get_transcript (TdadEventReader *self);

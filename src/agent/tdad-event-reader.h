#pragma once
#include "agent/tdad-agent-kinds.h"
#include "process/tdad-process.h"

/* Turns an unattended agent's output into a transcript, whose lines it passes on. It holds at most
 * one line of input, and skips one that is too long. */
typedef struct TdadEventReader TdadEventReader;

TdadEventReader *tdad_event_reader_new (const TdadEventFormat *format, TdadOutputFunc on_lines,
                                        gpointer data);
void tdad_event_reader_free (TdadEventReader *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadEventReader, tdad_event_reader_free)

void tdad_event_reader_feed (TdadEventReader *self, GBytes *bytes);

/* After the program has exited. @folder is the task's. */
void tdad_event_reader_finish (TdadEventReader *self, int exit_code, const char *folder);

const TdadTranscript *tdad_event_reader_get_transcript (TdadEventReader *self);

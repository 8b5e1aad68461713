#pragma once
#include "status/tdad-live-status.h"
#include "ui/editing/tdad-edit-request.h"
#include "ui/model/tdad-documents.h"
#include "ui/model/tdad-navigator.h"

/* Makes all of the window's edits to the plan, and keeps the undo history.
 *
 * Queue an edit with a call from tdad-editor-edits.h or tdad-editor-ways.h. Edits run in a
 * thread, one at a time and in order. The result shows in the navigator's next status. An edit
 * that fails changes nothing, and emits `failed`.
 *
 * Signals:
 *
 *   remarked (const char *heading, const char *message)
 *   removed (const char *heading, const TdadRemoval *removal)
 *   failed (const char *heading, const char *message)
 *   announced (const char *news, gboolean offers_undo)    after each step; @news may be NULL
 *   changed ()       what can be undone or redone
 *   settled ()       no edit is left, and the navigator shows them all
 */
#define TDAD_TYPE_EDITOR (tdad_editor_get_type ())
G_DECLARE_FINAL_TYPE (TdadEditor, tdad_editor, TDAD, EDITOR, GObject)

TdadEditor *tdad_editor_new (TdadLiveStatus *live_status, TdadNavigator *navigator,
                             TdadDocuments *documents);

TdadNavigator *tdad_editor_get_navigator (TdadEditor *self);
gboolean tdad_editor_is_settled (TdadEditor *self);

/* Takes over what @request points to. */
void tdad_editor_submit (TdadEditor *self, const TdadEditRequest *request);

gboolean tdad_editor_can_undo (TdadEditor *self);
gboolean tdad_editor_can_redo (TdadEditor *self);
void tdad_editor_undo (TdadEditor *self);
void tdad_editor_redo (TdadEditor *self);

#pragma once
#include "ui/editing/tdad-editor.h"

/* The edits that the window offers. Each call queues a request in the editor and returns at
 * once; see tdad-editor.h for how failures are reported. The nodes may come from any status, and
 * are not kept. */

/* Saves the unsaved documents that have no conflict, after the edits that are already queued. */
void tdad_editor_save_documents (TdadEditor *self);

void tdad_editor_set_title (TdadEditor *self, const TdadNode *node, const char *title);
void tdad_editor_set_description (TdadEditor *self, const TdadNode *node, const char *description);

/* `ui`, `api` or both. None means the project's. */
void tdad_editor_set_layers (TdadEditor *self, const TdadNode *feature, const char *const *layers);

/* The whole list. Paths are absolute or relative to the root, and refused outside it. */
void tdad_editor_set_context_files (TdadEditor *self, const TdadNode *feature,
                                    const char *const *files);

void tdad_editor_link (TdadEditor *self, const TdadNode *prerequisite, const TdadNode *dependant);
void tdad_editor_unlink (TdadEditor *self, const TdadNode *prerequisite, const TdadNode *dependant);

/* Removes @links into @dependant or what is in it: a flat list of pairs, each with the prerequisite
 * first. */
void tdad_editor_disconnect (TdadEditor *self, const TdadNode *dependant, GPtrArray *links);

typedef struct {
  TdadNodeKind kind;
  const TdadNode *folder;
  const char *title;
  const char *description;      /* may be NULL */
  const TdadNode *prerequisite; /* may be NULL */
  TdadPoint position;
  TdadPlaces *places; /* of the other cards, which @position is meant among */
  gboolean is_bug;
} TdadNewCard;

/* Selects the new node once it shows. */
void tdad_editor_add (TdadEditor *self, const TdadNewCard *card);

/* Those of @nodes that are not below @folder are ghosts, and lose only their links into it. With
 * NULL for @folder, all are deleted. */
void tdad_editor_remove (TdadEditor *self, const TdadNode *folder, GPtrArray *nodes);

/* @places, if not NULL, say where the folder's cards go, with @nodes under their present targets.
 * The first of those is then selected once it shows. */
void tdad_editor_move (TdadEditor *self, GPtrArray *nodes, const TdadNode *folder,
                       TdadPlaces *places);

/* @by_folder maps the keys of @folder, or of folders below it, to TdadPlaces. */
void tdad_editor_place (TdadEditor *self, const TdadNode *folder, GHashTable *by_folder);

#include "ui/help/tdad-commands.h"
#include <glib/gi18n.h>

static const TdadCommand views[] = {
  { N_("Go to Canvas"), "<Alt>1", "view.show::canvas" },
  { N_("Go to Features"), "<Alt>2", "view.show::features" },
  { N_("Go to Agents"), "<Alt>3", "view.show::agents" },
  { N_("Go to Review"), "<Alt>4", "view.show::review" },
  { N_("Go to Insights"), "<Alt>5", "view.show::insights" },
  { N_("Show or hide the inspector"), "F9", "project.toggle-inspector" },
  { N_("Show or hide the terminals"), "<Control>F9", "project.toggle-panel" },
  { N_("Search this view"), "<Control>f", "view.find" },
  { NULL },
};

static const TdadCommand review[] = {
  { N_("Next item"), "j", "inbox.next" },
  { N_("Previous item"), "k", "inbox.previous" },
  { N_("Approve (Enter confirms)"), "a", "review.choose::approve" },
  { N_("Request changes (Enter confirms)"), "r", "review.choose::reject" },
  { N_("Retry (Enter confirms)"), "t", "review.choose::retry" },
  { N_("Reset the unfinished work"), "u", "review.reset" },
  { N_("Take the work over by hand"), "m", "review.take-over" },
  { N_("Mark as seen or unseen"), "e", "inbox.toggle-seen" },
  { N_("Mark all landed changes as seen"), "<Shift>e", "inbox.mark-landed-seen" },
  { N_("Go back to the list"), "Escape", NULL },
  { NULL },
};

static const TdadCommand change[] = {
  { N_("Show or hide the details"), "i", "review.toggle-details" },
  { N_("Show what changed since my review"), "v", "review.toggle-since" },
  { N_("Show the new version"), "<Control>r", "review.show-newer" },
  { N_("Edit the commit message"), "<Shift>m", "review.edit-message" },
  { N_("Preview the change"), "<Shift>p", "review.preview" },
  { N_("Revert the change"), "<Shift>r", "review.revert" },
  { N_("Open the change in an editor"), "<Shift>o", "review.open-editor" },
  { N_("Open the change in a terminal"), "<Shift>t", "review.open-terminal" },
  { NULL },
};

static const TdadCommand diff[] = {
  { N_("Next change"), "n", "diff.next-change" },
  { N_("Previous change"), "<Shift>n", "diff.previous-change" },
  { N_("Next file"), "bracketright", "diff.next-file" },
  { N_("Previous file"), "bracketleft", "diff.previous-file" },
  { N_("Comment on the line"), "c", "lines.comment" },
  { N_("Fold or unfold the file"), "x", "lines.fold-here" },
  { N_("Side by side"), "d", "diff.toggle-split" },
  { N_("Show or hide the list of files"), "f", "diff.toggle-files" },
  { N_("Open the line in the editor"), "o", "lines.open-here" },
  { N_("Search the diff"), "<Control>f slash", NULL },
  { N_("Next match"), "<Control>g F3", NULL },
  { N_("Previous match"), "<Control><Shift>g <Shift>F3", NULL },
  { N_("Select the file’s lines"), "<Control>a", NULL },
  { N_("Copy the selected lines"), "<Control>c", NULL },
  { N_("Save the comment"), "<Control>Return", NULL },
  { N_("Restore a discarded comment"), "<Control>z", NULL },
  { NULL },
};

static const TdadCommand steps[] = {
  { N_("Start Auto-Pilot"), "<Control>Return", "autopilot.start" },
  { N_("Pause Auto-Pilot"), NULL, "autopilot.pause(true)" },
  { N_("Resume Auto-Pilot"), NULL, "autopilot.pause(false)" },
  { N_("Stop Auto-Pilot"), "<Control>period", "autopilot.stop" },
  { N_("Move a feature up or down the queue"), "<Alt>Up <Alt>Down", NULL },
  { N_("Copy the BDD prompt"), "<Control>1", "step.bdd" },
  { N_("Copy the Tests prompt"), "<Control>2", "step.tests" },
  { N_("Run the selection’s tests"), "<Control>3", "step.run" },
  { N_("Copy the Fix prompt"), "<Control>4", "step.fix" },
  { N_("Paste a chat’s answer"), "<Control>v", "ways.paste" },
  { N_("Run the tests of stale features"), "F5", "run.stale" },
  { N_("Run the tests of all features"), "<Control>F5", "run.all" },
  { N_("Request a change to the feature"), NULL, "feature.change" },
  { N_("Preview the feature"), NULL, "feature.preview" },
  { N_("Commit the feature"), NULL, "feature.commit" },
  { N_("Revert the feature"), NULL, "feature.revert" },
  { N_("Preview the app"), NULL, "feature.preview-app" },
  { NULL },
};

static const TdadCommand inspector[] = {
  { N_("Show the overview"), "<Alt><Shift>o", "project.inspect-page::overview" },
  { N_("Show the spec"), "<Alt><Shift>s", "project.inspect-page::spec" },
  { N_("Show the tests"), "<Alt><Shift>t", "project.inspect-page::tests" },
  { N_("Show the results"), "<Alt><Shift>r", "project.inspect-page::results" },
  { N_("Show the changes"), "<Alt><Shift>c", "project.inspect-page::changes" },
  { N_("Show the story"), "<Alt><Shift>h", "project.inspect-page::story" },
  { N_("Save the file"), "<Control>s", NULL },
  { NULL },
};

static const TdadCommand editing[] = {
  { N_("New feature"), "<Control>n", "graph.new-feature" },
  { N_("New folder"), "<Control><Shift>n", "graph.new-folder" },
  { N_("Rename"), "F2", "graph.rename" },
  { N_("Delete"), "Delete", "graph.delete" },
  { N_("Add a prerequisite"), "<Control>l", "graph.add-prerequisite" },
  { N_("Move to a folder"), "<Control>m", "graph.move" },
  { N_("Move the selected cards (any arrow key)"), "<Shift>Right", NULL },
  { N_("Arrange the cards"), "<Control><Shift>l", "graph.arrange" },
  { N_("Undo"), "<Control>z", "graph.undo" },
  { N_("Redo"), "<Control><Shift>z", "graph.redo" },
  { NULL },
};

static const TdadCommand canvas[] = {
  { N_("Select the next card (any arrow key)"), "Right", NULL },
  { N_("Add the next card to the selection"), "<Control><Shift>Right", NULL },
  { N_("Open the card"), "Return", NULL },
  { N_("Expand or collapse the folder"), "space", "graph.toggle" },
  { N_("Expand all folders"), "<Control>e", "graph.expand-all" },
  { N_("Collapse all folders"), "<Control><Shift>e", "graph.collapse-all" },
  { N_("Go up a folder"), "<Alt>Up BackSpace", NULL },
  { N_("Select all"), "<Control>a", "graph.select-all" },
  { N_("Select nothing"), "Escape", NULL },
  { N_("Context menu"), "Menu <Shift>F10", NULL },
  { NULL },
};

static const TdadCommand zooming[] = {
  { N_("Zoom in"), "<Control>plus", "canvas.zoom-in" },
  { N_("Zoom out"), "<Control>minus", "canvas.zoom-out" },
  { N_("Reset the zoom"), "<Control>0", "canvas.zoom-reset" },
  { N_("Fit to view"), "<Control>9", "canvas.fit" },
  { N_("Pan (any arrow key)"), "<Control>Right", NULL },
  { NULL },
};

static const TdadCommand features[] = {
  { N_("Switch between list and board"), "<Control>b", "features.switch-layout" },
  { N_("Select several"), "<Shift>Down", NULL },
  { N_("Run the selected features’ tests"), "<Control>3", "selection.run" },
  { N_("Start Auto-Pilot on the selected features"), "<Control>Return", "selection.autopilot" },
  { N_("Retry the selected features"), "<Control>r", "selection.retry" },
  { N_("Show the feature in Review"), "<Control>e", "selection.review" },
  { N_("Rename the feature"), "F2", "selection.rename" },
  { N_("Add a prerequisite"), "<Control>l", "selection.add-prerequisite" },
  { N_("Move the selected features"), "<Control>m", "selection.move" },
  { N_("Delete the selected features"), "Delete", "selection.delete" },
  { N_("Undo"), "<Control>z", "selection.undo" },
  { N_("Redo"), "<Control><Shift>z", "selection.redo" },
  { N_("Clear the selection, then the filter"), "Escape", NULL },
  { N_("Context menu"), "Menu <Shift>F10", NULL },
  { NULL },
};

static const TdadCommand plan[] = {
  { N_("Start from an idea"), NULL, "ways.from-idea" },
  { N_("Update the plan from app_spec.md"), NULL, "feature.replan" },
  { N_("Map the codebase"), NULL, "ways.map" },
  { N_("Import a plan"), NULL, "ways.import" },
  { N_("Import GitHub issues"), NULL, "ways.import-issues" },
  { N_("Add existing tests"), NULL, "ways.add-tests" },
  { N_("Detect servers and runner"), NULL, "ways.detect" },
  { NULL },
};

static const TdadCommand agents[] = {
  { N_("Next job"), "<Control>Page_Down", "agents.next" },
  { N_("Previous job"), "<Control>Page_Up", "agents.previous" },
  { N_("Write to the job’s agent"), "<Control><Shift>m", "agents.write" },
  { N_("Enlarge the job’s terminal, or show all terminals"), "<Control><Shift>e",
    "agents.enlarge-chosen" },
  { N_("Stop the job"), "<Control><Shift>x", "agents.stop-chosen" },
  { NULL },
};

static const TdadCommand terminals[] = {
  { N_("Copy"), "<Control><Shift>c", NULL },
  { N_("Paste"), "<Control><Shift>v", NULL },
  { N_("Select all"), "<Control><Shift>a", NULL },
  { N_("Find"), "<Control><Shift>f", NULL },
  { NULL },
};

static const TdadCommand general[] = {
  { N_("Command palette"), "<Control>k <Control><Shift>p", NULL },
  { N_("Open a folder"), "<Control>o", "win.open" },
  { N_("New window"), NULL, "app.new-window" },
  { N_("Use the system’s style"), NULL, "app.style::system" },
  { N_("Use the light style"), NULL, "app.style::light" },
  { N_("Use the dark style"), NULL, "app.style::dark" },
  { N_("Preferences"), "<Control>comma", "project.preferences" },
  { N_("Keyboard shortcuts"), "<Control>question", "win.shortcuts" },
  { N_("Help"), "F1", "win.help" },
  { N_("Main menu"), "F10", NULL },
  { N_("Close the window"), "<Control>w", "window.close" },
  { N_("Quit"), "<Control>q", "app.quit" },
  { NULL },
};

const TdadCommandGroup tdad_command_groups[] = {
  { N_("Views"), views },
  { N_("Review"), review },
  { N_("A Change in Review"), change },
  { N_("Diff"), diff },
  { N_("Auto-Pilot and Steps"), steps },
  { N_("Inspector"), inspector },
  { N_("Editing the Plan"), editing },
  { N_("Canvas"), canvas },
  { N_("Zoom and Pan"), zooming },
  { N_("Features"), features },
  { N_("Plan"), plan },
  { N_("Agents"), agents },
  { N_("Terminals"), terminals },
  { N_("General"), general },
  { NULL },
};

"""Edit a copy of the code, and run it. Only the ways in are made at start-up; the editor waits for its first use."""

from argparse import Namespace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from viz.runs.work import Front
from viz.window.context import Context
from viz.window.features.editor.banner import CodeBanner
from viz.window.features.editor.exercise_link import ExerciseLink
from viz.window.keys import with_own_keys
from viz.window.widgets import layouts
from viz.window.widgets.buttons import button

if TYPE_CHECKING:
    from viz.window.features.editor.commands import EditorCommands


def install(context: Context, options: Namespace | None) -> None:
    @cache
    def commands() -> "EditorCommands":
        from viz.window.features.editor.commands import EditorCommands

        return EditorCommands(context, exercise_link.menu)

    @cache
    def add_banner() -> None:
        CodeBanner(context, lambda: commands().edit_running_code(), lambda: commands().back_to_built_in())

    def on_changed() -> None:
        if context.session.setups[0].code:
            add_banner()

    def on_resumed(front: Front) -> None:
        if front.draft and not context.modes.presenting:
            commands().reopen(front.draft)

    menus = context.menus
    edit = menus.add("Edit", "edit code", "Edit a copy of the &code", lambda: commands().toggle(), "Ctrl+K")
    menus.add("Edit", "open code", "&Open your code…", lambda: commands().choose_file())
    exercise_link = ExerciseLink(context)
    link = button("Edit a copy", edit.trigger, "link", with_own_keys("Change the code, and run it here (Ctrl+K)"))
    link.setObjectName("edit a copy")
    context.layout.add_code_link(layouts.panel(layouts.row(exercise_link.link, link, spacing=0)))
    context.hooks.exercise_wanted.connect(lambda name: commands().open_exercise(name))
    context.session.changed.connect(on_changed)
    context.keeper.resumed.connect(on_resumed)
    context.hooks.file_openers[".py"] = lambda path: commands().open_file(path)
    if code := getattr(options, "code", None):
        commands().follow(Path(code), show=not getattr(options, "present", False))

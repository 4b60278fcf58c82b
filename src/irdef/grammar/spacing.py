"""Where a format's printer puts spaces. As in ODS, that goes by the format, not by the text."""

from __future__ import annotations

import attrs


@attrs.define
class Spacing:
    is_op: bool  # there a line end and a group leave the spacing as it is
    wants_space: bool = True
    after_punctuation: bool = False

    @property
    def state(self) -> tuple[bool, bool]:
        return self.wants_space, self.after_punctuation

    @state.setter
    def state(self, state: tuple[bool, bool]) -> None:
        self.wants_space, self.after_punctuation = state

    def before_value(self) -> bool:
        """Whether a space comes before anything but a literal."""
        has_space = self.wants_space or not self.after_punctuation
        self.wants_space, self.after_punctuation = True, False
        return has_space

    def before_literal(self, text: str) -> bool:
        tight = ">)}]," if self.after_punctuation else "<>(){}[],"
        has_space = self.wants_space and not (len(text) == 1 and text in tight)
        self.wants_space = text not in ("<", "(", "{", "[")
        self.after_punctuation = not (text[0].isalpha() or text[0] == "_")
        return has_space

    def after_whitespace(self, text: str) -> None:
        if not self.is_op:
            self.wants_space = False
            self.after_punctuation |= not text
        elif text != "\n":
            self.wants_space, self.after_punctuation = False, not text

    def after_dictionary(self) -> None:
        self.after_punctuation = False

    def after_dimensions(self, has_trailing_x: bool) -> None:
        self.wants_space, self.after_punctuation = not has_trailing_x, has_trailing_x

    def after_branch(self, before: tuple[bool, bool]) -> None:
        if not self.is_op:
            self.state = before

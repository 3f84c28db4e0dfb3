"""What a lesson is made of. js/types.d.ts has the same fields."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Lesson:
    """A question, something to try, and then the reason. All its text is plain."""

    name: str  # in addresses and file names; js/lesson.js picks the picture by it
    title: str
    setting: str  # what the student must know to answer
    question: str
    options: list[str]
    answer: int  # the right option
    result: str  # what happens, in numbers
    task: str  # what to try
    reason: list[str]  # paragraphs
    link: tuple[str, str]  # the text and the address of the same thing on real text
    data: dict[str, Any]  # what its picture draws

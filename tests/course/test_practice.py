from random import Random

import pytest

from tensorkit import practice
from tensorkit.course.practice.questions import ERROR, TOPICS, numbers_in, question_on
from tensorkit.stored import WIDGET_VIEW, keep_only_stills

each_topic = pytest.mark.parametrize("topic", [*TOPICS, "review"])


@each_topic
def test_the_answers_are_pytorchs(topic):
    torch, dice = pytest.importorskip("torch"), Random(0)
    questions = [question_on(topic, dice) for _ in range(300)]
    assert [each.answer() for each in questions] == [each.answer(torch) for each in questions]
    assert len({each.code for each in questions}) > 130
    assert sum(each.answer() == ERROR for each in questions) < 75


@each_topic
def test_every_question_takes_its_answer_and_draws_a_picture(topic):
    quiz = practice(topic, seed=1)
    for _ in range(40):
        answer = quiz.question.answer()
        assert isinstance(answer, tuple) or answer in quiz.question.choices
        quiz.reply(answer)
        quiz.reply(answer)  # a second click counts for nothing
        assert quiz.children[-1].svg.startswith("<svg")
        quiz.next()
    quiz.reply((99,))
    assert (quiz.right, quiz.asked) == (40, 41)


@pytest.mark.parametrize("typed", ["2, 3", "(2,3)", "2 3", "2x3", "torch.Size([2, 3])", "（２、３）"])
def test_numbers_are_read_as_people_type_them(typed):
    assert numbers_in(typed) == (2, 3)


@pytest.mark.parametrize("typed", ["", "2.5", "-1", "two", "9" * 5000])
def test_anything_else_is_asked_for_again(typed):
    with pytest.raises(ValueError, match="whole numbers"):
        numbers_in(typed)


def test_a_saved_notebook_keeps_no_dead_widget():
    data = practice()._repr_mimebundle_()
    assert WIDGET_VIEW in data
    keep_only_stills({"cells": [{"outputs": [{"data": data}]}]})
    assert WIDGET_VIEW not in data


def test_an_unknown_topic_lists_the_topics():
    with pytest.raises(ValueError, match="strides, views"):
        practice("stride")

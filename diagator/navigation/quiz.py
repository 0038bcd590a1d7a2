"""The course of a quiz. Each question, and each verdict, is a list."""

from dataclasses import replace

from diagator.navigation.announcements import Asked, Blocked, Notice, QuizChoice, QuizVerdict, Score
from diagator.navigation.graph import NavigationGraph
from diagator.navigation.position import ListItem, Outcome, Position, Quiz
from diagator.navigation.questions import make_questions
from diagator.navigation.trail import Trail


def begin(graph: NavigationGraph, position: Position) -> Outcome:
    """Goes on with a quiz that was left, or makes a new one."""
    if position.quiz and position.quiz.is_unfinished:
        return _ask(position, position.quiz)
    questions = make_questions(graph, position.quizzes_begun)
    if not questions:
        return position, (Blocked.NO_QUESTIONS,)
    return _ask(replace(position, quizzes_begun=position.quizzes_begun + 1), Quiz(questions))


def choose(graph: NavigationGraph, position: Position, quiz: Quiz, item: ListItem) -> Outcome:
    match item.subject:
        case QuizChoice.NEXT_QUESTION:
            return _ask(position, quiz)
        case QuizChoice.END_QUIZ:
            ended = replace(position, quiz=None, open_list=None)
            return ended, (Score(quiz.right, quiz.answered), position.arrival(stepped=False))
        case QuizChoice.GO_TO_SPOT:
            spot = quiz.questions[quiz.answered - 1].spot
            position, said = position.moved(Trail.to(graph, spot.id), stepped=False)
            score = Score(quiz.right, quiz.answered)
            return position, (*said, Notice.QUIZ_PAUSED if quiz.is_unfinished else score)
    question = quiz.questions[quiz.answered]
    right = item.subject == question.answer
    quiz = replace(quiz, answered=quiz.answered + 1, right=quiz.right + right)
    choices = list(QuizChoice) if quiz.is_unfinished else [QuizChoice.END_QUIZ, QuizChoice.GO_TO_SPOT]
    return replace(position, quiz=quiz).listing(
        QuizVerdict(right, question.answer), [*map(ListItem, choices)]
    )


def _ask(position: Position, quiz: Quiz) -> Outcome:
    question = quiz.questions[quiz.answered]
    heading = Asked(question, quiz.answered, len(quiz.questions))
    return replace(position, quiz=quiz).listing(heading, [*map(ListItem, question.options)])

"""Turns many files into saved graphs. The command line and the window's queue both step through this."""

import os
from collections import Counter
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING

from diagator.batch.pool import Pool, attempt
from diagator.batch.sources import Names
from diagator.errors import DiagatorError, NoDiagramError, TextTooSmallError, naming
from diagator.importers.opening import content_of, diagram_of_figure, diagrams_in
from diagator.model import storage
from diagator.model.diagram import Diagram, DoubtedPlace, Unexplained
from diagator.model.geometry import Box

if TYPE_CHECKING:
    from diagator.importers.pdf import Figure

NO_FIGURES = "No diagram was found in it. In the window, you can draw a box round one on its page."


@dataclass(frozen=True)
class Job:
    source: Path
    name: str
    localizer: str | None = None
    stages: Path | None = None
    figure: "Figure | None" = None
    by_hand: bool = False  # the teacher drew its box

    @property
    def place(self) -> str:
        return str(self.source) if self.figure is None else f"{self.source}, page {self.figure.page + 1}"


@dataclass(frozen=True)
class Findings:
    diagrams: tuple[Diagram, ...] = ()
    figures: tuple["Figure", ...] = ()  # a PDF's, each of which becomes a job
    error: DiagatorError | None = None


class Status(Enum):
    SAVED = auto()
    KEPT = auto()  # its graph was there already
    PASSED_OVER = auto()  # a figure of a PDF that is not a diagram
    FAILED = auto()


@dataclass(frozen=True)
class Outcome:
    job: Job
    status: Status
    graph: Path | None = None
    doubts: int = 0
    error: DiagatorError | None = None


def examine(job: Job) -> Findings:
    if job.figure is not None:
        return Findings((_figure(job, job.figure),))
    if content_of(job.source) == "pdf":
        from diagator.importers.pdf import figures_in

        if figures := figures_in(job.source):
            return Findings(figures=tuple(figures))
        raise NoDiagramError(NO_FIGURES)
    diagrams: list[Diagram] = []
    try:
        for diagram in diagrams_in(job.source, job.localizer, stages=job.stages):
            diagrams.append(diagram)
    except DiagatorError as error:  # the pages before it are still good
        return Findings(tuple(diagrams), error=error)
    return Findings(tuple(diagrams))


def _figure(job: Job, figure: "Figure") -> Diagram:
    try:
        return diagram_of_figure(job.source, figure, job.localizer, stages=job.stages)
    except (NoDiagramError, TextTooSmallError):
        if not job.by_hand:
            raise
    from diagator.importers.pdf import render_figure
    from diagator.importers.pictures import encode

    pixels = render_figure(job.source, figure)  # the teacher sees a diagram there, and can draw it over this
    everything = DoubtedPlace(Unexplained.INK, Box(0, 0, pixels.shape[1], pixels.shape[0]))
    return Diagram(title=figure.title, doubts=(everything,), picture=encode(pixels))


class Conversion:
    """Only this process writes, so a killed worker can leave no partial graph."""

    def __init__(
        self,
        files: list[Path],
        folder: Path,
        *,
        overwrite: bool = False,
        localizer: str | None = None,
        stages: Path | None = None,
        may_block: bool = False,
    ) -> None:
        """With `may_block`, a lone file is read in this process: that starts sooner and uses all threads.

        Without it, the workers yield to the caller.
        """
        self.done, self.total = 0, len(files)
        self._folder, self._overwrite, self._stages = folder, overwrite, stages
        self._names = Names()
        self._pool = Pool(examine, yielding=not may_block)
        self._ready: list[Outcome] = []
        self._figures_left: Counter[Path] = Counter()  # until one of them proves to be a diagram
        self._lone: Job | None = None
        for path, name in zip(files, self._names.claim_for(files), strict=True):
            job = Job(path, name, localizer, stages if len(files) == 1 else stages and stages / name)
            if path.suffix.lower() != ".pdf" and self._is_kept(name):
                self._keep(job)
            elif may_block and len(files) == 1:
                self._lone = job
            else:
                self._pool.add(job)

    @property
    def finished(self) -> bool:
        return self.done == self.total and not self._ready

    def step(self, timeout: float) -> list[Outcome]:
        """What has ended since the last step, waiting at most `timeout` seconds for it."""
        lone, self._lone = self._lone, None
        for job, result in [(lone, attempt(examine, lone))] if lone else self._pool.collect(timeout):
            self.done += 1
            self._take(job, Findings(error=result) if isinstance(result, DiagatorError) else result)
        ready, self._ready = self._ready, []
        return ready

    def add_drawn_box(self, source: Path, figure: "Figure") -> None:
        wanted = f"{source.stem}-p{figure.page + 1}-box"
        while self._is_kept(name := self._names.claim(wanted)):
            pass
        self.total += 1
        self._pool.add(Job(source, name, figure=figure, by_hand=True))

    def close(self) -> None:
        """Drops the jobs that have not ended."""
        self._pool.close()
        self.total = self.done

    def _take(self, job: Job, findings: Findings) -> None:
        self._add_figures(job, findings.figures)
        for number, diagram in enumerate(findings.diagrams, 1):
            alone = len(findings.diagrams) == 1
            self._save(
                job if alone else replace(job, name=self._names.claim(f"{job.name}-{number}")), diagram
            )
        if job.figure is not None and isinstance(findings.error, NoDiagramError):
            self._pass_over(job)
        elif findings.error:
            self._ready.append(Outcome(job, Status.FAILED, error=findings.error))

    def _add_figures(self, pdf: Job, figures: tuple["Figure", ...]) -> None:
        self.total += len(figures)
        self._figures_left[pdf.source] += len(figures)
        for figure in figures:
            name = self._names.claim(f"{pdf.name}-p{figure.page + 1}")
            job = replace(pdf, name=name, figure=figure, stages=self._stages and self._stages / name)
            if self._is_kept(name):
                self._keep(job)
            else:
                self._pool.add(job)

    def _pass_over(self, job: Job) -> None:
        self._ready.append(Outcome(job, Status.PASSED_OVER))
        self._figures_left[job.source] -= 1
        if not self._figures_left[job.source]:
            self._ready.append(
                Outcome(replace(job, figure=None), Status.FAILED, error=NoDiagramError(NO_FIGURES))
            )

    def _save(self, job: Job, diagram: Diagram) -> None:
        graph = self._graph(job.name)
        if self._is_kept(job.name):
            self._ready.append(Outcome(job, Status.KEPT, graph))
            return
        try:
            with naming(self._folder):
                self._folder.mkdir(parents=True, exist_ok=True)
            storage.save(diagram, graph)
        except DiagatorError as error:
            self._ready.append(Outcome(job, Status.FAILED, error=DiagatorError(f"It was not saved. {error}")))
        else:
            self._ready.append(Outcome(job, Status.SAVED, graph, diagram.doubt_count))

    def _keep(self, job: Job) -> None:
        self.done += 1
        self._ready.append(Outcome(job, Status.KEPT, self._graph(job.name)))

    def _graph(self, name: str) -> Path:
        return self._folder / f"{name}.json"

    def _is_kept(self, name: str) -> bool:
        return not self._overwrite and os.path.lexists(self._graph(name))

"""The forecast: a sentence to act on, then the chances. Intervals, the seed and the assumptions are folded away."""

from functools import partial
from html import escape
from random import randrange
from typing import Any

from markupsafe import Markup

from takumori.base.errors import Error
from takumori.base.fields import choice, number, optional_number
from takumori.base.records import record
from takumori.base.text import Text
from takumori.engine.events import GM
from takumori.forecast.runs import TRIALS, Forecast, ForecastQuestion, ForecastRow, ForecastSection, counted
from takumori.scenario.ready_made import stand_ins
from takumori_ui.context import UI, Action
from takumori_ui.forecast.job import Job
from takumori_ui.games import screens_of
from takumori_ui.markup import Node, b, div, li, p, progress, span, ul
from takumori_ui.page import Dialog, Page
from takumori_ui.widgets.basics import (
    button,
    callout,
    card,
    choices,
    done_button,
    dotted,
    empty,
    hint,
    icon_button,
)
from takumori_ui.widgets.forms import draft

_JOB = "forecast"
_DETAILS = Text("前提と詳しい数字", "Assumptions and details")
_INTERVALS = Text("95%信頼区間", "95% interval")


@record
class _Options:
    origin: str = choice(
        Text("どこから", "Starting from"),
        {"now": Text("いまの状態から", "The present state"), "start": Text("最初から", "The beginning")},
    )
    wanted: int = number(Text("目標の確率（%）", "Wanted chance (%)"), 80, low=1, high=99)
    seed: int | None = optional_number(
        Text("シード", "Seed"),
        high=999_999_999,
        hint=Text("同じ数なら同じ結果になります。", "The same number repeats a result."),
    )
    part: str = ""
    party: int = 0


def page(ui: UI[Any]) -> Page:
    title = ui.t("予測", "Forecast")
    form = draft(ui, "forecast", _Options())
    options = form.value
    most = len(stand_ins(ui.state, ui.language))
    party = min(options.party or most, most)
    question = ForecastQuestion(options.origin == "start", options.part, fighters=_fighters(ui))
    try:
        job = _job(
            ui, question._replace(party=party, language=ui.language) if most else question, options.seed
        )
    except Error as error:
        return Page(title, [form.field("origin"), empty("chart-column", ui.say(error.text))])
    forecast, model = job.forecast, job.forecast.model
    forecast.question = forecast.question._replace(wanted=options.wanted)

    def resize(count: int) -> Action:
        return lambda: form.put("party", count)

    def controls() -> Node:
        label = ui.say(model.parts_label)
        parts = len(model.parts) > 1 and [
            hint(label),
            choices(ui, label, model.parts, model.part, lambda key: lambda: form.put("part", key)),
        ]
        origins = form.specs["origin"]
        sizes = {n: ui.say(counted("{n}人", "{n} PC", "{n} PCs", n)) for n in range(1, most + 1)}
        return [
            forecast.stand_ins is not None and callout(ui.say(forecast.stand_ins), "accent", icon="users"),
            most > 1 and choices(ui, ui.t("人数", "How many PCs"), sizes, party, resize, look="chips"),
            parts,
            hint(ui.say(origins.label)),
            choices(
                ui,
                ui.say(origins.label),
                origins.options,
                options.origin,
                lambda key: lambda: form.put("origin", key),
            ),
        ]

    choosing = ui.memo("forecast controls", (job, options), controls)
    if job.fault:
        return Page(title, [choosing, callout(ui.say(job.fault), "bad", icon="triangle-alert")])
    lead, charts = (
        ui.memo(
            f"forecast {draw.__name__}", (job, job.shown, job.running, options.wanted), partial(draw, ui, job)
        )
        for draw in (_lead, _charts)
    )
    body = [lead, choosing, charts]
    tools = icon_button(
        ui, "sliders-horizontal", ui.t("予測の設定", "Forecast options"), ui.opens(_options_dialog)
    )
    return Page(title, body, _dock(ui, job), tools=tools)


def _fighters(ui: UI[Any]) -> tuple[str, ...] | None:
    """A fight that has yet to start is forecast as the GM has ticked it on the line-up."""
    if screens_of(ui.game.id).forecasts != "fight" or ui.state.fight:
        return None
    from takumori_ui.widgets.tracker import chosen_line_up

    return chosen_line_up(ui)


def _job(ui: UI[Any], question: ForecastQuestion, seed: int | None) -> Job:
    """It starts by itself, and again whenever the table or the question has changed."""
    stage, seating = ui.stage, ui.seating
    basis = (ui.state, question, seed)
    job: Job | None = stage.jobs.get(_JOB)
    if job is None or job.basis != basis:

        def wanted() -> bool:
            return stage.route[0] == "forecast" and seating.viewer == GM and stage.jobs.get(_JOB) is job

        stage.jobs.pop(_JOB, None)
        forecast = Forecast(ui.game, ui.state, question, randrange(1_000_000) if seed is None else seed)
        job = stage.jobs[_JOB] = Job(forecast, basis, ui.platform, wanted)
        job.resume()
    return job


def _dock(ui: UI[Any], job: Job) -> Node:
    if job.running:
        return button(ui, ui.t("止める", "Stop"), job.stop, icon="square", testid="forecast-stop")
    if job.done:
        return button(
            ui,
            ui.t("もう一度予測する", "Run again"),
            lambda: ui.stage.jobs.pop(_JOB),
            icon="rotate-cw",
            testid="forecast-again",
        )
    return button(
        ui, ui.t("続ける", "Continue"), job.resume, icon="play", look="primary", testid="forecast-resume"
    )


def _options_dialog(ui: UI[Any]) -> Dialog:
    form = draft(ui, "forecast", _Options())
    fields = [
        screens_of(ui.game.id).forecasts == "phase" and form.field("wanted", step=5),
        form.field("seed", stepper=False),
    ]
    return Dialog(
        ui.t("予測の設定", "Forecast options"),
        fields,
        done_button(ui),
    )


def _lead(ui: UI[Any], job: Job) -> Node:
    forecast = job.forecast
    trials = forecast.counts.trials
    figure = (
        bool(trials)
        and b(data_testid="forecast", data_margin=f"{forecast.success.margin:.4f}")[
            ForecastRow("", forecast.success).figures()[0]
        ]
    )
    return card(
        "",
        p(".forecast-verdict", data_testid="verdict")[ui.say(forecast.verdict())],
        p(".forecast-figure")[span[ui.say(forecast.model.headline)], " ", figure or b["…"]],
        not job.done and progress(value=trials, max=TRIALS, aria_label=_so_far(ui, job)),
        hint(ui.say(forecast.model.subject)),
    )


def _so_far(ui: UI[Any], job: Job) -> str:
    return ui.t("{n}/{total}回", "{n} of {total} trials", n=job.forecast.counts.trials, total=TRIALS)


def _charts(ui: UI[Any], job: Job) -> Node:
    sections = job.forecast.sections() if job.forecast.counts.trials else []
    cards = [
        card(ui.say(each.title), _chart(ui, each, intervals=False)) for each in sections if not each.folded
    ]
    more = button(
        ui, _DETAILS, ui.opens(_details_dialog, job), icon="chart-no-axes-column", testid="forecast-details"
    )
    return [div(".columns")[cards], more]


def _details_dialog(ui: UI[Any], job: Job) -> Dialog:
    forecast, model = job.forecast, job.forecast.model

    def draw() -> Node:
        policy = card(
            ui.t("予測の前提", "How it is played"),
            ul(".small")[[li[ui.say(text)] for text in model.policy]],
            [hint(ui.say(text)) for text in model.ignores],
        )
        if not forecast.counts.trials:
            return policy
        whole = ForecastSection("", _INTERVALS, (ForecastRow(model.headline, forecast.success),))
        charts = [
            card(ui.say(each.title), _chart(ui, each, intervals=True))
            for each in (whole, *forecast.sections())
        ]
        seed = ui.t("シード {seed}", "seed {seed}", seed=forecast.seed)
        return [hint(dotted(_so_far(ui, job), seed)), charts[0], policy, charts[1:]]

    inputs = (job, job.shown and job.shown // 200 + 1, job.running)
    return Dialog(ui.say(_DETAILS), div(".stack", tabindex="0")[ui.memo("forecast details", inputs, draw)])


def _chart(ui: UI[Any], section: ForecastSection, *, intervals: bool) -> Node:
    """A bar for each row, and its interval as a whisker. Redrawn twice a second, so written as strings."""
    most = max([row.estimate.high for row in section.rows if row.kind == "mean"], default=1) or 1

    def drawn(row: ForecastRow) -> str:
        value, low, high = (100 * each / (most if row.kind == "mean" else 1) for each in row.estimate)
        figure, interval = row.figures()
        small = f" <small>{interval}</small>" * intervals
        whisker = f'<line x1="{low:.1f}%" x2="{high:.1f}%" y1="50%" y2="50%"/>' * intervals
        return (
            f'<li class="{"marked" * row.marked}"><span>{escape(ui.say(row.label))}</span> <b>{escape(figure)}</b>{small}'
            f'<svg aria-hidden="true"><rect width="{value:.1f}%" height="100%"/>{whisker}</svg></li>'
        )

    note = section.note is not None and callout(ui.say(section.note), "accent")
    return [note, Markup(f'<ul class="forecast-bars">{"".join(map(drawn, section.rows))}</ul>')]

"""What each kind of remark must mean, worked out afresh from the engine and the score sheet.

A check gets the moment and the call's facts, and says whether they are true.
"""

from charts.pieces.event import Effect
from contests.engine.line import Status
from contests.engine.places import leaders, placings

NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
PLACES = "- first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"


def count(words):
    return NUMBERS.split().index(words.split()[0])


def place(word):
    return PLACES.split().index(word.lower())


class Moment:
    """A minute of a finished contest."""

    def __init__(self, game, marks, minute):
        self.game, self.marks, self.minute, self.last = game, marks, minute, game.food.minutes

    def table(self, back=0):
        return {
            p.line: p for p in placings(self.game, min(self.minute, self.last) - back) if p.place
        }

    def total(self, line, back=0):
        return line.total_after(self.minute - back)

    def top(self, back=0):
        return max(p.total for p in self.table(back).values())

    def firsts(self, back=0):
        return [line for line, p in self.table(back).items() if p.total == self.top(back)]

    def gap(self, back=0):
        first, second, *_ = (p.total for p in self.table(back).values())
        return first - second

    def turn(self, line):
        return [*line.turns, *line.eat_off][self.minute - 1]

    def earlier(self, line):
        return [turn.amount for turn in line.turns[: self.minute - 1]]

    def pace(self, total):
        return total * self.last // self.minute

    def best(self, line):
        return self.marks.bests[line.seat]

    def gone(self, line):
        return bool(line.out) and len(line.turns) <= self.minute

    def queue(self, line):
        """Who eats the last minute after this eater."""
        return [e for e in self.game.lines[line.seat + 1 :] if len(e.turns) == self.last]

    def showing(self, line):
        """Everyone else's total when this eater's last minute is being eaten."""
        queue = self.queue(line)
        return {
            other: other.total_after(self.last - 1) if other in queue else other.total
            for other in self.game.lines
            if other is not line and (other in queue or other.out is not Status.DISQUALIFIED)
        }

    def settled(self, holder, line):
        return holder in self.showing(line) and holder not in self.queue(line)

    def push(self, line):
        turn = self.turn(line)
        return line.total - turn.adjustment - self.total(line, 1) - turn.first_cell.amount

    def event(self, line):
        return self.turn(line).drawn_events[-1].event

    def lasts(self, line, lasting):
        minutes = self.event(line).minutes or self.last
        if self.minute + minutes > self.last:
            return lasting == "to the end"
        return minutes == (1 if lasting == "this minute" else count(lasting.removeprefix("for ")))

    def beaten(self):
        return {e for e in self.table() if self.best(e) is not None and e.total > self.best(e)}

    def extra(self, more):
        return [e for e in self.game.lines if len(e.eat_off) >= self.minute - self.last + more]


def leads(m, f):
    return (
        m.firsts() == [f.who]
        and f.total == m.total(f.who)
        and f.gap == m.gap() == f.total - m.table()[f.next].total
    )


def keeps(m, f):
    return leads(m, f) and m.firsts(1) == [f.who] and not m.gone(f.who)


def with_clock(check):
    return lambda m, f: check(m, f) and count(f.left) == m.last - m.minute


def form(m, f):
    earlier = m.earlier(f.who)
    return f.amount == m.turn(f.who).amount and f.usual == sum(earlier) // len(earlier)


def biggest(m, f):
    others = [t for t in m.game.turns if (t.minute, t.seat) < (m.minute, f.who.seat)]
    return f.amount == m.turn(f.who).amount > max(turn.amount or 0 for turn in others)


def moved(m, f):
    return (place(f.was), place(f.place)) == (m.table(1)[f.who].place, m.table()[f.who].place)


def chases(m, f):
    return (
        m.settled(f.holder, f.who)
        and f.holder.total == max(m.showing(f.who).values())
        and 0 < f.gap == f.holder.total - m.total(f.who, 1)
    )


def finishes(m, f):
    return f.total == f.who.total and not f.who.out


def effect(kind, test):
    def check(m, f):
        event = m.event(f.who)
        right = event.effect is kind and test(event.amount) and m.lasts(f.who, f.lasting)
        return right and (kind is Effect.GRADES or f.percent == f"{abs(100 - event.amount)}%")

    return check


def left_as(status):
    return lambda m, f: f.who.out is status and len(f.who.turns) == m.minute


def wins(m, f):
    return leaders(m.game) == [f.who] and f.total == f.who.total


def wins_by(m, f):
    return wins(m, f) and 0 < f.gap == m.gap()


def placed(m, f):
    there = [line for line, p in m.table().items() if p.place == place(f.place)]
    return f.who == there and all(line.total == f.total for line in there)


def tops(m, f):
    return set(f.who) == set(m.firsts()) and f.total == m.top()


RACE = {
    "first_lead": lambda m, f: leads(m, f) and m.minute == 1,
    "takes_lead": lambda m, f: leads(m, f) and m.firsts(1) == [f.old] != [f.who],
    "in_front": lambda m, f: leads(m, f) and m.firsts(1) != [f.who],
    "idle_lead": lambda m, f: leads(m, f) and m.gone(f.who),
    "halfway": lambda m, f: keeps(m, f) and 2 * m.minute == m.last,
    "clings": lambda m, f: keeps(m, f) and f.gap * m.minute < f.total / 5,
    "holds": lambda m, f: keeps(m, f) and f.gap == m.gap(1),
    "stretches": lambda m, f: keeps(m, f) and f.gap > f.was == m.gap(1),
    "shrinks": lambda m, f: keeps(m, f) and f.gap < f.was == m.gap(1),
    "level": lambda m, f: tops(m, f) and len(f.who) > 1,
    "alone": lambda m, f: list(m.table()) == [f.who] and f.total == m.top() and not m.gone(f.who),
}

CLAIMS = {kind: with_clock(check) for kind, check in RACE.items()} | {
    "welcome": lambda m, f: (count(f.eaters), count(f.length)) == (len(m.game.lines), m.last),
    "record_to_beat": lambda m, f: f.record == m.marks.record,
    "no_record": lambda m, f: m.marks.record is None,
    "off": lambda m, f: m.minute == 1,
    "past_record": lambda m, f: f.total == m.total(f.who) > f.record == m.marks.record,
    "past_best": lambda m, f: f.total == m.total(f.who) > f.best == m.best(f.who),
    "biggest": biggest,
    "surge": lambda m, f: form(m, f) and f.amount > max(m.earlier(f.who)),
    "improves": lambda m, f: form(m, f) and f.amount > max(m.earlier(f.who)),
    "dish": lambda m, f: not vars(f),
    "nickname": lambda m, f: "“" in f.who.name,
    "small_push": lambda m, f: 0 < f.gain == m.push(f.who),
    "slump": lambda m, f: form(m, f) and f.amount < min(m.earlier(f.who)),
    "resumes": lambda m, f: f.amount == m.turn(f.who).amount > m.earlier(f.who)[-1] == 0,
    "story": lambda m, f: f.story in [h.event.text for h in m.turn(f.who).drawn_events],
    "helped": effect(Effect.GRADES, lambda amount: amount > 0),
    "hindered": effect(Effect.GRADES, lambda amount: amount < 0),
    "faster": effect(Effect.PACE, lambda amount: amount > 100),
    "slower": effect(Effect.PACE, lambda amount: 0 < amount < 100),
    "stopped": effect(Effect.PACE, lambda amount: amount == 0),
    "credited": lambda m, f: 0 < f.by == m.turn(f.who).adjustment,
    "docked": lambda m, f: 0 < f.by == -m.turn(f.who).adjustment,
    "withdraws": lambda m, f: left_as(Status.WITHDREW)(m, f) and f.total == f.who.total,
    "disqualified": left_as(Status.DISQUALIFIED),
    "ruling_due": lambda m, f: m.minute == m.last and m.turn(f.who).drawn_events,
    "on_pace": lambda m, f: (
        f.pace == m.pace(m.total(f.who)) > f.record == m.marks.record and not m.gone(f.who)
    ),
    "off_pace": lambda m, f: (
        f.pace == m.pace(m.top()) <= f.record == m.marks.record < m.top(1) * m.last / (m.minute - 1)
    ),
    "climbs": lambda m, f: moved(m, f) and place(f.place) < place(f.was),
    "slides": lambda m, f: moved(m, f) and place(f.place) > place(f.was),
    "duel": lambda m, f: (
        m.table()[f.who].place == place(f.place) == m.table()[f.next].place - 1
        and f.gap == m.total(f.who) - m.total(f.next)
    ),
    "best_pace": lambda m, f: (
        f.pace == m.pace(m.total(f.who)) > f.best == m.best(f.who) and not m.gone(f.who)
    ),
    "tail": lambda m, f: m.table()[f.who].place == len(m.table()) and f.total == m.total(f.who),
    "best_minute": lambda m, f: (
        f.amount
        == m.turn(f.who).amount
        == max(turn.amount or 0 for turn in m.game.turns if turn.minute == m.minute)
    ),
    "table": lambda m, f: f.total == sum(p.total for p in m.table().values()),
    "last_minute": lambda m, f: m.minute == m.last,
    "leader_up": lambda m, f: (
        f.total == m.total(f.who, 1) > max(m.showing(f.who).values(), default=-1)
    ),
    "chases": chases,
    "last_chance": lambda m, f: chases(m, f) and not m.queue(f.who),
    "target": lambda m, f: (
        finishes(m, f)
        and f.total > max(m.showing(f.who).values())
        and count(f.left) == len(m.queue(f.who))
    ),
    "posts_record": lambda m, f: (
        finishes(m, f) and f.total > f.record == m.marks.record and m.queue(f.who)
    ),
    "short": lambda m, f: (
        finishes(m, f) and m.settled(f.holder, f.who) and 0 < f.gap == f.holder.total - f.total
    ),
    "matches": lambda m, f: (
        finishes(m, f) and m.settled(f.holder, f.who) and f.holder.total == f.total
    ),
    "push": lambda m, f: 0 < f.gain == m.push(f.who),
    "push_passes": lambda m, f: (
        m.settled(f.holder, f.who) and 0 < f.who.total - f.holder.total <= f.gain == m.push(f.who)
    ),
    "ruled_up": lambda m, f: finishes(m, f) and 0 < f.by == m.turn(f.who).adjustment,
    "ruled_down": lambda m, f: finishes(m, f) and 0 < f.by == -m.turn(f.who).adjustment,
    "ruled_out": lambda m, f: left_as(Status.DISQUALIFIED)(m, f) and f.total == f.who.total,
    "deserted": lambda m, f: m.minute < m.last and all(map(m.gone, m.game.lines)),
    "eat_off": lambda m, f: f.who == m.extra(1) and f.total == m.top(),
    "extra_turn": lambda m, f: f.amount == m.turn(f.who).amount,
    "still_level": lambda m, f: f.who == m.extra(1) and len(f.who) > 1,
    "best": lambda m, f: (
        m.beaten() == {f.who} and (f.total, f.best) == (f.who.total, m.best(f.who))
    ),
    "bests": lambda m, f: m.beaten() == set(f.who) and len(f.who) > 1,
    "placed": lambda m, f: placed(m, f) and len(f.who) == 1,
    "placed_level": lambda m, f: placed(m, f) and len(f.who) > 1,
    "wins": wins_by,
    "wins_narrowly": lambda m, f: wins_by(m, f) and f.gap * m.last < f.total / 5,
    "wins_idle": lambda m, f: wins_by(m, f) and f.who.out is Status.WITHDREW,
    "wins_alone": lambda m, f: wins(m, f) and list(m.table()) == [f.who],
    "wins_eat_off": lambda m, f: wins(m, f) and f.who.eat_off,
    "shared": lambda m, f: f.who == leaders(m.game) and len(f.who) > 1 and f.total == m.top(),
    "no_winner": lambda m, f: not leaders(m.game),
    "record": lambda m, f: tops(m, f) and f.total > f.record == m.marks.record,
    "record_missed": lambda m, f: 0 < f.gap == f.record - m.top() == m.marks.record - m.top(),
    "record_equalled": lambda m, f: tops(m, f) and f.total == f.record == m.marks.record,
}

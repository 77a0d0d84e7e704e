"""A hand from `writing.py`, put as each other site would write it. It shares no code with the readers."""

import csv
import io
import json
import re
from decimal import Decimal
from typing import NamedTuple
from xml.sax.saxutils import quoteattr

from tests.histories.writing import Table

STREETS = ("FLOP", "TURN", "RIVER")
POSTS = {"posts the ante": "ante", "posts small blind": "small blind", "posts big blind": "big blind"}


class Step(NamedTuple):
    """A post, a decision, or a street with no player. `to` is the street's total, and `over` the size of a raise."""

    name: str
    verb: str
    added: Decimal = Decimal(0)
    to: Decimal = Decimal(0)
    over: Decimal = Decimal(0)
    all_in: bool = False


class Story:
    """What happened at a `writing.Table`. `won` leaves out the uncalled bet, and `kept` includes it."""

    def __init__(self, table, is_tournament=False):
        text = table.finish()
        self.is_tournament, self.sign = is_tournament, "" if is_tournament else "$"
        self.number, self.hero = re.search(r"#(\d+)", text)[1], re.search(r"Dealt to (.+) \[", text)[1]
        self.stacks = {name: Decimal(chips) for name, chips in re.findall(r"Seat \d+: (.+) \(\$(\S+) in chips", text)}
        self.button, self.cards, self.board = len(self.stacks), table.cards, table.board[: table.dealt]
        self.shown = table.live if len(table.live) > 1 else []
        self.paid, self.won = table.paid, {name: chips for name, chips in table.won.items() if chips}
        self.pot = sum(table.paid.values())
        self.rake = self.pot - sum(self.won.values())
        self.returned = {name: Decimal(chips) for chips, name in re.findall(r"\(\$(\S+)\) returned to (.+)", text)}
        self.kept = {name: total for name in self.stacks if (total := table.won[name] + self.returned.get(name, 0))}
        steps = list(self._steps(table.lines))
        self.posts = [step for step in steps if step.verb in POSTS.values()]
        self.play = steps[len(self.posts) :]
        self.seats = [(at, name, stack) for at, (name, stack) in enumerate(self.stacks.items(), 1)]

    def _steps(self, lines):
        totals = {}
        for line in lines:
            if street := re.match(r"\*\*\* (FLOP|TURN|RIVER)", line):
                totals = {}
                yield Step("", street[1])
            elif found := re.fullmatch(r"(.+): (fold|check|call|bet|raise|posts[a-z ]+[a-z])s?( \$.*)?", line):
                name, verb, amounts = found[1], POSTS.get(found[2], found[2]), re.findall(r"\$(\S+)", line)
                added = Decimal(amounts[-1] if amounts else 0) - (totals.get(name, 0) if verb == "raise" else 0)
                high = max(totals.values(), default=0)
                totals[name] = to = totals.get(name, 0) + added * (verb != "ante")
                yield Step(name, verb, added, to, to - high, "all-in" in line)

    def new_cards(self, street):
        return (self.board[:3], self.board[3:4], self.board[4:])[STREETS.index(street)]

    def boxes(self, street):
        old = self.board[: (0, 3, 4)[STREETS.index(street)]]
        return " ".join(boxed(cards) for cards in (old, self.new_cards(street)) if cards)

    def lines(self, steps, words, street=None, gap=" "):
        """`words` has a template for each verb, and perhaps for 'all-in'."""
        for step in steps:
            if not step.name:
                yield street(step.verb) if street else f"*** {step.verb} *** {self.boxes(step.verb)}"
                continue
            is_shove = step.all_in and step.verb in ("call", "bet", "raise")
            template = words.get(f"all-in {step.verb}", words.get("all-in")) if is_shove else None
            template = template or words.get(step.verb, step.verb + "s")
            yield step.name + gap + template.format(s=self.sign, **step._asdict())


def boxed(cards, gap=" ", pad=""):
    return f"[{pad}{gap.join(cards)}{pad}]"


def posts(template):
    return {kind: template.replace("KIND", kind) for kind in POSTS.values()}


def winamax(it):
    kind = 'Tournament "Example" buyIn: 1€ + 0€ level: 1' if it.is_tournament else "CashGame"
    e = "" if it.is_tournament else "€"
    words = posts("posts KIND {added}" + e) | {"call": "calls {added}" + e, "bet": "bets {added}" + e}
    words |= {"raise": f"raises {{over}}{e} to {{to}}{e}"}
    words |= {f"all-in {verb}": words[verb] + " and is all-in" for verb in ("call", "bet", "raise")}
    yield f"Winamax Poker - {kind} - HandId: #{it.number} - Holdem no limit (0.50{e}/1{e}) - 2020/01/02 12:00:00 UTC"
    yield f"Table: 'Example' 9-max (real money) Seat #{it.button} is the button"
    yield from (f"Seat {at}: {name} ({stack}{e})" for at, name, stack in it.seats)
    yield from ["*** ANTE/BLINDS ***", *it.lines(it.posts, words), f"Dealt to {it.hero} {boxed(it.cards[it.hero])}"]
    yield from ["*** PRE-FLOP *** ", *it.lines(it.play, words)]
    yield from (f"{name} shows {boxed(it.cards[name])} (a hand)" for name in it.shown)
    yield from (f"{name} collected {chips}{e} from pot" for name, chips in it.kept.items())
    yield "*** SUMMARY ***"
    yield f"Total pot {sum(it.kept.values())}{e} | " + (f"Rake {it.rake}{e}" if it.rake else "No rake")
    yield f"Board: {boxed(it.board)}" * bool(it.board)


def _dealing(it, words, case):
    yield from [*it.lines(it.posts, words), "** Dealing down cards **"]
    yield f"Dealt to {it.hero} {boxed(it.cards[it.hero], ', ', ' ')}"
    yield from it.lines(it.play, words, lambda at: f"** Dealing {case(at)} ** {boxed(it.new_cards(at), ', ', ' ')}")


def poker888(it):
    words = posts("posts KIND [${added}]") | {verb: verb + "s [${added}]" for verb in ("call", "bet", "raise")}
    yield from [f"#Game No : {it.number}", f"***** 888poker Hand History for Game {it.number} *****"]
    yield "$0.50/$1 Blinds No Limit Holdem - *** 02 01 2020 12:00:00"
    yield "Tournament #5 $1 - " * it.is_tournament + "Table Example 9 Max (Real Money)"
    yield from [f"Seat {it.button} is the button", f"Total number of players : {len(it.seats)}"]
    yield from (f"Seat {at}: {name} ( ${stack} )" for at, name, stack in it.seats)
    yield from [*_dealing(it, words, str.lower), "** Summary **"]
    yield from (f"{name} shows {boxed(it.cards[name], ', ', ' ')}" for name in it.shown)
    yield from (f"{name} collected [ ${chips} ]" for name, chips in it.won.items())


def old_partypoker(it):
    unit = "" if it.is_tournament else " USD"
    words = posts(f"posts KIND [{{s}}{{added}}{unit}].") | {"all-in": f"is all-In  [{{s}}{{added}}{unit}]"}
    words |= {verb: f"{verb}s [{{s}}{{added}}{unit}]" for verb in ("call", "bet", "raise")}
    game = "NL Texas Hold'em $1 USD Buy-in Trny:5 Level:1  Blinds(0.50/1)"
    yield f"***** Hand History for Game {it.number} *****"
    yield (game if it.is_tournament else "$0.50/$1 USD NL Texas Hold'em") + " - Thursday, January 02, 12:00:00 EST 2020"
    yield from ["Table Example (Real Money)", f"Seat {it.button} is the button", "Total number of players : 6/9 "]
    yield from (f"Seat {at}: {name} ( {it.sign}{stack}{unit} )" for at, name, stack in reversed(it.seats))
    yield from _dealing(it, words, str.title)
    yield from (f"{name} shows {boxed(it.cards[name], ', ', ' ')}a hand." for name in it.shown)
    yield from (f"{name} wins {it.sign}{chips}{unit or ' chips'}" for name, chips in it.kept.items())


def partypoker(it):
    words = posts("posts KIND ({s}{added})") | {verb: verb + "s ({s}{added})" for verb in ("call", "bet")}
    words |= {"raise": "raises {s}{added} to {s}{to}"}
    yield f"***** Hand History For Game {it.number} *****"
    yield f"0.50/1 {'Tourney ' * it.is_tournament}Texas Holdem Game Table (NL) - Thu Jan 02 12:00:00 EST 2020"
    yield from [f"Table Example (Real Money) -- Seat {it.button} is the button", "Total number of players : 6/9"]
    yield from (f"Seat {at}: {name} ({it.sign}{stack})" for at, name, stack in it.seats)
    yield from [*_dealing(it, words, str.title), "** Summary **"]
    yield f"Main Pot: {it.sign}{it.pot - it.rake}" + f" Rake: ${it.rake}" * bool(it.rake)
    for name, stack in it.stacks.items():
        paid, shown = it.paid[name], f"{boxed(it.cards[name], ', ', ' ')} [ a hand ]" * (name in it.shown)
        result = f"bet {paid}, collected {it.sign}{it.kept[name]}, net +1" if name in it.kept else f"lost {paid}"
        yield f"{name} balance {it.sign}{stack - paid + it.won.get(name, 0)}, {result}{shown}"


def _returns(it, sign):
    return [f"Uncalled bet ({sign}{chips}) returned to {name}" for name, chips in it.returned.items()]


def wpn(it):
    words = posts("posts the KIND {s}{added}") | {verb: verb + "s {s}{added}" for verb in ("call", "bet")}
    words |= {"ante": "posts ante {s}{added}", "raise": "raises {s}{added} to {s}{to}"}
    cash = f"Hand #{it.number} - Holdem(No Limit) - $0.50/$1.00 "
    level = f"Game Hand #{it.number} - Tournament #5 - Holdem(No Limit) - Level 1 (0.50/1.00)"
    yield (level if it.is_tournament else cash) + "- 2020/01/02 12:00:00 UTC"
    yield f"Example 9-max Seat #{it.button} is the button"
    yield from (f"Seat {at}: {name} ({it.sign}{stack})" for at, name, stack in it.seats)
    yield from ["Seat 10: Late will be allowed to play after the button", *it.lines(it.posts, words)]
    yield from ["*** HOLE CARDS ***", "Main pot 0.00", f"Dealt to {it.hero} {boxed(it.cards[it.hero])}"]
    yield from [*it.lines(it.play, words), *_returns(it, it.sign)]
    yield from (f"{name} shows {boxed(it.cards[name])} (a hand [2c 3c 4c 5c 6c])" for name in it.shown)
    yield "*** SUMMARY ***"
    yield f"Total pot {it.sign}{it.pot - it.rake}" + f" | Rake ${it.rake} | JP Fee $0.00" * (not it.is_tournament)
    yield from (f"Seat {at}: {name} did not show and won {it.won[name]}" for at, name, _ in it.seats if name in it.won)


def old_wpn(it):
    words = posts("has KIND ({added})") | {verb: verb + "s ({added})" for verb in ("call", "bet", "raise")}
    words |= {"ante": "ante ({added})", "all-in": "allin ({added})"}
    yield "Game started at: 2020/1/2 12:0:0"
    yield f"Game ID: {it.number} 0.50/1 Example{', Table 1' * it.is_tournament} (Hold'em)"
    yield from [f"Seat {it.button} is the button", *(f"Seat {at}: {name} ({stack})." for at, name, stack in it.seats)]
    dealt = [f"{it.hero} received card: [{card.replace('T', '10')}]" for card in it.cards[it.hero]]
    for line in (*it.lines(it.posts, words), *dealt, *it.lines(it.play, words)):
        yield line.replace("*** [", "***: [") if line[0] == "*" else f"Player {line}"
    yield from [*_returns(it, ""), "------ Summary ------", f"Pot: {it.pot - it.rake}. Rake {it.rake}"]
    for name, paid in it.paid.items():
        cards = f"shows: a hand {boxed(it.cards[name])}. " if name in it.shown else "does not show cards."
        yield f"{'*' * (name in it.won)}Player {name} {cards}Bets: {paid}. Collects: {it.won.get(name, 0)}. Wins: 0."
    yield "Game ended at: 2020/1/2 12:1:0"


def ignition(it):
    words = posts("KIND {s}{added} ") | {verb: verb.title() + "s {s}{added} " for verb in ("call", "bet")}
    words |= {"ante": "Ante chip {s}{added}", "raise": "Raises {s}{added} to {s}{to}", "all-in": "All-in {s}{added}"}
    words |= {"all-in raise": "All-in(raise) {s}{added} to {s}{to}", "fold": "Folds (timeout)"}
    game = ": HOLDEM Tournament #5 TBL#1, Normal- Level 1 (0.50/1)" if it.is_tournament else " TBL#1 HOLDEM No Limit"
    body = [f"Seat {99 - at}: {name} ({it.sign}{stack} in chips)" for at, name, stack in it.seats]
    body += [*it.lines(it.posts, words, gap=" : "), "*** HOLE CARDS ***"]
    body += [f"{name} : Card dealt to a spot {boxed(it.cards[name])} " for name in it.stacks]
    body += it.lines(it.play, words, gap=" : ")
    body += [f"{name} : Return uncalled portion of bet {it.sign}{chips}" for name, chips in it.returned.items()]
    body += [f"{name} : Hand result {it.sign}{chips}" for name, chips in it.won.items()]
    text = "\n".join(body).replace(f"{it.hero} ", f"{it.hero}  [ME] ").replace(f"{it.seats[-1][1]} ", "Dealer ")
    yield f"Ignition Hand #{it.number}{game} - 2020-01-02 12:00:00"
    yield from [text, "*** SUMMARY ***", f"Total Pot({it.sign}{it.pot})"]


def coinpoker(it):
    words = posts("posts KIND ₮{added}") | {verb: verb + "s ₮{added}" for verb in ("call", "bet")}
    words |= {"raise": "raises ₮{over} to ₮{to}", "all-in": "ALLIN ₮{added}"}
    yield f"CoinPoker Hand #{it.number}: NLH (₮0.50/₮1) 2020/01/02 12:00:00 CET"
    yield f"{'Tournament' if it.is_tournament else 'Table'} 'Example' 9-max Seat #{it.button} is the button"
    yield from (f"Seat {at}: {name} (₮{stack} in chips)" for at, name, stack in it.seats)
    yield from [*it.lines(it.posts, words, gap=": "), f"Dealt to {it.hero} {boxed(it.cards[it.hero])}"]
    yield from [*it.lines(it.play, words, gap=": "), *(f"{name}: RETURN ₮{bet}" for name, bet in it.returned.items())]
    yield from (f"{name}: shows {boxed(it.cards[name])}" for name in it.shown)
    yield from (f"{name} collected ₮{chips} from pot" for name, chips in it.won.items())
    yield from ["*** SUMMARY ***", f"Total pot ₮{it.pot} | Rake ₮{it.rake}", f"Board {boxed(it.board, pad=' ')}"]


def _rounds(it):
    """The street and steps of each round, the first being before the flop."""
    rounds = [("", [])]
    for step in it.play:
        rounds[-1][1].append(step) if step.name else rounds.append((step.verb, []))
    return rounds


def ipoker(it):
    types = {"fold": 0, "small blind": 1, "big blind": 2, "call": 3, "check": 4, "bet": 5, "ante": 15, "raise": 23}

    def cards(kind, name, known):
        text = " ".join(card[1].upper() + card[0].replace("T", "10") for card in known) or "X X"
        return f'<cards type="{kind}" player={quoteattr(name)}>{text}</cards>'

    def actions(steps):
        for number, step in sorted(enumerate(steps, 1), key=lambda each: each[1].name):
            kind = 7 if step.all_in and step not in it.posts else types[step.verb]
            amount = step.to if kind == 23 else step.added
            yield f'<action no="{number}" player={quoteattr(step.name)} type="{kind}" sum="{it.sign}{amount}"/>'

    game = "</gametype><tournamentname>Example</tournamentname>" if it.is_tournament else " $0.50/$1</gametype>"
    yield f'<session sessioncode="1">\n<general><gametype>Holdem NL{game}<nickname>{it.hero}</nickname></general>'
    yield f'<game gamecode="{it.number}"><general><startdate>2020-01-02 12:00:00</startdate>'
    yield "<smallblind>0.50</smallblind><bigblind>1</bigblind>" * it.is_tournament + "<players>"
    for at, name, stack in it.seats:
        money = (
            f'chips="{it.sign}{stack}" bet="{it.paid[name] + it.returned.get(name, 0)}" win="{it.kept.get(name, 0)}"'
        )
        yield f'<player seat="{at}" name={quoteattr(name)} dealer="{int(at == it.button)}" {money}/>'
    yield from ['</players></general><round no="0">', *actions(it.posts), "</round>"]
    for number, (street, steps) in enumerate(_rounds(it), 1):
        holes = [cards("Pocket", name, it.cards[name] * (name in (it.hero, *it.shown))) for name in it.stacks]
        dealt = [cards(street.title(), "", it.new_cards(street))] if street else holes
        yield from [f'<round no="{number}">', *dealt, *actions(steps), "</round>"]
    yield "</game></session>"


def ohh(it):
    ids = {name: 20 - at for at, name, _ in it.seats}
    verbs = {"ante": "Post Ante", "small blind": "Post SB", "big blind": "Post BB"}

    def action(step):
        return {"player_id": ids[step.name], "action": verbs.get(step.verb, step.verb.title()), "amount": step.added}

    def cards(verb, name):
        return {"player_id": ids[name], "action": verb, "cards": it.cards[name]}

    rounds = [
        {"street": at.title() or "Preflop", "cards": it.new_cards(at) if at else "", "actions": [*map(action, steps)]}
        for at, steps in _rounds(it)
    ]
    rounds[0]["actions"][:0] = [*map(action, it.posts), cards("Dealt Cards", it.hero)]
    rounds.append({"street": "Showdown", "actions": [cards("Shows Cards", name) for name in it.shown]})
    wins = [{"player_id": ids[name], "win_amount": chips} for name, chips in it.won.items()]
    fields = {"site_name": "Example", "game_number": it.number, "start_date_utc": "2020-01-02T12:00:00Z"}
    fields |= {"game_type": "Holdem", "bet_limit": {"bet_type": "NL"}, "tournament": it.is_tournament}
    fields |= {"currency": "USD", "small_blind_amount": 0.5, "big_blind_amount": 1, "dealer_seat": it.button}
    players = [{"id": ids[name], "seat": at, "name": name, "starting_stack": stack} for at, name, stack in it.seats]
    fields |= {"hero_player_id": ids[it.hero], "players": players, "rounds": rounds}
    fields |= {"pots": [{"amount": it.pot, "rake": it.rake, "player_wins": wins}]}
    yield json.dumps({"ohh": fields}, default=float, indent=1)


def pokernow(it):
    """The entries of one hand, oldest first. There is no rake."""

    def cards(known):
        return ", ".join(card[0].replace("T", "10") + "♣♦♥♠"["cdhs".index(card[1])] for card in known)

    def street(at):
        return f"{at.title()}: {cards(it.board[: (0, 3, 4)[STREETS.index(at)]])} [{cards(it.new_cards(at))}]"

    words = posts("posts a KIND of {added}") | {"ante": "posts an ante of {added}"}
    words |= {"call": "calls {to}", "bet": "bets {to}", "raise": "raises to {to}"}
    yield f'-- starting hand #{it.number} (id: a1)  (No Limit Texas Hold\'em) (dealer: "{it.seats[-1][1]}") --'
    yield "Player stacks: " + " | ".join(f'#{at} "{name}" ({stack})' for at, name, stack in it.seats)
    yield f"Your hand is {cards(it.cards[it.hero])}"
    for step in it.posts + it.play:
        [line] = it.lines([step._replace(name=step.name and f'"{step.name}"')], words, street)
        yield line + " and go all in" * step.all_in
    yield from (f'Uncalled bet of {chips} returned to "{name}"' for name, chips in it.returned.items())
    yield from (f'"{name}" shows a {cards(it.cards[name])}.' for name in it.shown)
    yield from (f'"{name}" collected {chips} from pot' for name, chips in it.won.items())
    yield f"-- ending hand #{it.number} --"


SITES = (winamax, poker888, old_partypoker, partypoker, wpn, old_wpn, ignition, coinpoker, ipoker, ohh, pokernow)


def played(site, number=7, rake_rate=0.05, names=("Ann", "Bob", "Hero"), showdown=False):
    """The button opens to 3, the big blind calls, and a bet of 4 on the flop wins a pot of 6.50 or is called down."""
    small, big, button = names
    cards = {big: "KcKd", button: "AhQd"}
    rate = 0 if site is pokernow else rake_rate
    table = Table(
        dict.fromkeys(names, 100), cards | {small: "2d3d"}, "Qs7hTc9d3s", number=number, rake_rate=rate, hero=button
    )
    actions = [(button, "raise", 3), (small, "fold"), (big, "call"), (big, "check"), (button, "bet", 4)]
    actions += [(big, "call"), *[(big, "check"), (button, "check")] * 2] if showdown else [(big, "fold")]
    for action in actions:
        table.act(*action)
    return Story(table)


def write_file(site, stories):
    if site is not pokernow:
        return "".join("\n".join(site(story)) + "\n\n" for story in stories)
    entries = [entry for story in stories for entry in site(story)]
    if stories[0].is_tournament:
        entries.insert(0, 'The player "Late" is in the tournament with a stack of 100.')
    rows = [(entry, "2020-01-02T12:00:00.000Z", 157796640000000 + at) for at, entry in enumerate(entries)]
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows([("entry", "at", "order"), *reversed(rows)])
    return text.getvalue()

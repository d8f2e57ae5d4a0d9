"""Members' claims to commits made under another address or name."""

from dataclasses import dataclass

from storage.database import Transaction

_COLUMNS = "id, user_id, name, email, wanted"


@dataclass(frozen=True, slots=True)
class Claim:
    """See `storage.tables.slack.ClaimRow`."""

    id: int
    user: str
    name: str
    email: str
    wanted: str


def insert_claim(tx: Transaction, user: str, name: str, email: str, wanted: str, now: int) -> Claim | None:
    """None where the same claim is waiting already."""
    rows = tx.rows(
        f"""INSERT INTO claims (user_id, name, email, wanted, made_at) VALUES (:user, :name, :email, :wanted, :now)
        ON CONFLICT DO NOTHING RETURNING {_COLUMNS}""",
        user=user,
        name=name,
        email=email,
        wanted=wanted,
        now=now,
    )
    return Claim(*rows[0]) if rows else None


def open_claims(tx: Transaction) -> list[Claim]:
    return [Claim(*row) for row in tx.rows(f"SELECT {_COLUMNS} FROM claims WHERE decided_at IS NULL ORDER BY id")]


def close_claim(tx: Transaction, claim: int, by: str, now: int) -> bool:
    """False where somebody else was first."""
    sql = "UPDATE claims SET decided_by = :by, decided_at = :now WHERE id = :id AND decided_at IS NULL"
    return tx.run(sql, id=claim, by=by, now=now).rowcount > 0


def people_called(tx: Transaction, name: str) -> list[int]:
    """Those who are shown under that name or commit under it, whatever its case."""
    # Compared here, because the two databases fold the case of letters beyond ASCII differently.
    rows = tx.rows("SELECT id, name FROM people UNION SELECT person_id, name FROM identities WHERE person_id > 0")
    return sorted({person for person, known in rows if known.casefold() == name.casefold()})

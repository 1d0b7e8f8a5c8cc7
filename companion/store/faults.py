"""What can go wrong with the database, and each cause in plain words."""

import errno
import sqlite3

from companion.errors import BadInput
from companion.words import _

# Python cannot decode SQLite's own message about a garbled name of a table or column.
READ_FAULTS = (sqlite3.Error, UnicodeDecodeError)
FAULTS = (*READ_FAULTS, OSError)

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# SQLite gives these no code of their own.
_SIGNS_OF_DAMAGE = ("no such", "column", "already exists", "file format", "malformed", "foreign key", "ON CONFLICT")


class NotSaved(BadInput):
    """The error for a write that missed the disk. A strict store has dropped it, and a forgiving one keeps it."""


class Damaged(sqlite3.DatabaseError):
    """Damage that SQLite does not see."""


class Newer(sqlite3.DatabaseError):
    """The error for a file whose schema is past ours."""


def is_damage(error: Exception) -> bool:
    if _code(error) == sqlite3.SQLITE_ERROR:
        return any(sign in str(error) for sign in _SIGNS_OF_DAMAGE)
    return isinstance(error, Damaged | UnicodeDecodeError) or _code(error) in _DAMAGE


def cause_of(error: Exception, in_store: bool = True) -> str:
    """`in_store` is False for a file that need not lie in the data folder."""
    if not in_store and isinstance(error, OSError):
        return str(error.strerror or error)
    code, number = _code(error), getattr(error, "errno", None)
    if isinstance(error, Newer):
        return _("the saved games come from a newer version. Upgrade to open them")
    if is_damage(error):
        return _("the saved games are damaged")
    if code == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return _("the disk is full")
    if code == sqlite3.SQLITE_READONLY or number == errno.EROFS:
        return _("the disk is read-only")
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED) or number == errno.EAGAIN:
        return _("another program is using the saved games")
    if code == sqlite3.SQLITE_IOERR or number == errno.EIO:
        return _("the disk is full or broken")
    if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM) or number in (errno.EACCES, errno.EPERM):
        return _("the data folder is read-only, or belongs to another user")
    if number in (errno.EEXIST, errno.ENOTDIR):
        return _("a file stands where the data folder should be")
    return str(getattr(error, "strerror", None) or error)


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF

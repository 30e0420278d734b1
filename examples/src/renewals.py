from mcp.server.fastmcp import FastMCP
from pydantic import Field

from library import ledger

mcp = FastMCP("front desk")


@mcp.tool()
def renew_loan(
    loan_id: str,
    weeks: int = Field(2, description="How much longer", ge=1, maximum=8),
    reminder_days: int = None,
) -> str:
    """Renew a loan."""
    return ledger.renew(loan_id, weeks, reminder_days)

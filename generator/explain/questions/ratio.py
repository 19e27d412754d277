from ..groups import explain_comparison as explain

__all__ = ["explain"]

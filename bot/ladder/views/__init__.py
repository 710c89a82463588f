"""Reading a ladder: boards, profiles, histories, explanations, recaps and the audit."""

from people.admin import login, moderation, records, users

__all__ = ["login", "moderation", "records", "users"]

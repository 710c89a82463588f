-- NULL if no hello is owed; 0 if one is; or the channel in which it may have been posted.
ALTER TABLE guild ADD COLUMN hello_in INTEGER;

services:
  ladder:
    build: .
    # Docker's own pauses would allow more logins than Discord does, so the bot adds its own.
    command: [run, --back-off]
    restart: unless-stopped
    init: true
    env_file: .env
    environment:
      LADDER_DATABASE: /data/ladder.db
    volumes:
      - ladder:/data
    logging:
      driver: local

volumes:
  ladder:
    name: ladder

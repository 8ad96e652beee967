# What Sightline::Script links to. It is the part that Formats and Live share, and no game names it.
sightline_need_package(fmt)

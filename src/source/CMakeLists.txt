target_sources(glisk PRIVATE
    constants.cpp declarations.cpp dialect.cpp edits.cpp entry_point.cpp expression.cpp files.cpp lexer.cpp literal.cpp
    log.cpp macros.cpp prepare.cpp preprocessor.cpp reachable.cpp sources.cpp syntax.cpp uses.cpp)

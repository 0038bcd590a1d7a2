@echo off
rem run ARGS: installs whatever is missing, then runs `diagator ARGS`. The Windows twin of ./run.
setlocal
set "ROOT=%~dp0"

rem Neither installer sets PATH, and a console that is already open never sees winget's additions.
set "PATH=%PATH%;%ProgramFiles%\Tesseract-OCR;%LOCALAPPDATA%\Programs\Tesseract-OCR"
set "PATH=%PATH%;%ProgramFiles%\Graphviz\bin;%LOCALAPPDATA%\Microsoft\WinGet\Links"

rem PowerShell is slow to start, so it runs only when something has changed since the last set-up.
fc /b "%ROOT%requirements.lock" "%ROOT%.venv\requirements.lock" >nul 2>&1 || goto set_up
fc /b "%ROOT%pyproject.toml" "%ROOT%.venv\installed.toml" >nul 2>&1 && goto start

:set_up
powershell -NoProfile -ExecutionPolicy Bypass -File "%ROOT%tools\set_up_windows.ps1" 1>&2 || exit /b 1

:start
rem The short name, since Tesseract opens no path with letters outside the code page.
for %%F in ("%ROOT%.venv\tessdata") do if exist "%%~F\tha.traineddata" set "TESSDATA_PREFIX=%%~sF"
"%ROOT%.venv\Scripts\python.exe" -P -m diagator_ui %*
exit /b %ERRORLEVEL%
